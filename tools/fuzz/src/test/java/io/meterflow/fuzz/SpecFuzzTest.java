package io.meterflow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.meterflow.recordfinder.spec.Condition;
import io.meterflow.recordfinder.spec.SearchSpec;
import io.meterflow.recordfinder.spec.ValueTest;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The finder's specs. A condition on text agrees with the library of patterns used directly. */
class SpecFuzzTest {
  private static final List<String> TEXTS =
      List.of("", "a", "ab", "abc", "aab", "b", "A", "?", "/wf/DIGI", "é", "\uD83D\uDE00");

  static Stream<byte[]> seeds() {
    return Stream.concat(
        Stream.of(
                "{'spec': {'type': 'LEAK$', 'timerange': [20240301, '2024-03-02']}, 'fields':"
                    + " ['a.b']}",
                "{'spec': {'a': {'$gt': 1e3, '$lte': 2.5}, 'b': [true, null, 7, {'$lt': 'b'}]},"
                    + " 'match': 'any'}",
                "// all\n"
                    + "{'spec': {'a': ['ab*', '\\u00e9']}, 'output': 'f', 'verbose': 1, 'options':"
                    + " [{}]}")
            .map(json -> json.replace('\'', '"').getBytes(UTF_8)),
        Inputs.of(
            "ab?c|b",
            "a(b|c){2,3}$",
            "(?i)a[[:alpha:]\\d]+",
            "/wf/\\QDIGI\\E\\pL*",
            "a\\b.\\x{e9}?"));
  }

  @MethodSource("seeds")
  @FuzzTest
  void isReadOrRefused(byte[] input) throws Exception {
    for (Condition condition :
        Inputs.unlessRefused(() -> SearchSpec.parse(input).conditions()).orElse(List.of())) {
      Stream.of("abc", 7L, 2.5, Float.NaN, true, new BigDecimal("1e-5"), null)
          .forEach(condition.test()::accepts);
    }
    String pattern = new String(input, UTF_8);
    Inputs.unlessRefused(() -> ValueTest.pattern(pattern))
        .ifPresent(
            test -> {
              com.google.re2j.Pattern library = com.google.re2j.Pattern.compile(pattern);
              for (String text : TEXTS) {
                assertThat(test.accepts(text))
                    .as("%s on %s", pattern, text)
                    .isEqualTo(library.matcher(text).lookingAt());
              }
            });
  }
}
