package io.meterflow.recordfinder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.meterflow.recordfinder.avro.Cursor;
import io.meterflow.recordfinder.match.KeyCheck;
import io.meterflow.recordfinder.match.RecordFilter;
import io.meterflow.recordfinder.match.Scope;
import io.meterflow.recordfinder.spec.Json;
import io.meterflow.recordfinder.spec.SearchSpec;
import io.meterflow.recordfinder.spec.ValueTest;
import io.meterflow.runtime.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {
  private static final Schema SCHEMA =
      Finds.schema(
          """
          {'type': 'record', 'name': 'R', 'fields': [
            {'name': 'steps', 'type': {'type': 'array', 'items': {'type': 'record', 'name': 'S',
              'fields': [
                {'name': 'output', 'type': {'type': 'array', 'items': {'type': 'record',
                  'name': 'O', 'fields': [{'name': 'Era', 'type': 'string'}]}}},
                {'name': 'name', 'type': 'string'}]}}},
            {'name': 'task', 'type': ['null', 'string']},
            {'name': 'note', 'type': ['string', 'null']},
            {'name': 'big', 'type': 'long'},
            {'name': 'share', 'type': 'float'},
            {'name': 'levels', 'type': {'type': 'array', 'items': 'double'}},
            {'name': 'open', 'type': 'boolean'},
            {'name': 'state', 'type': {'type': 'enum', 'name': 'E', 'symbols': ['OK', 'LEAK']}},
            {'name': 'price', 'type':
              {'type': 'bytes', 'logicalType': 'decimal', 'precision': 4, 'scale': 2}},
            {'name': 'tags', 'type': {'type': 'map', 'values': ['int', 'string', 'null']}},
            {'name': 'LFNArray', 'type': {'type': 'array', 'items': 'string'}}]}
          """);
  private static final String RECORD =
      """
      {'steps': [{'output': [{'Era': 'a'}, {'Era': 'b'}], 'name': 'CMSrun1'},
                 {'output': [{'Era': 'c'}], 'name': 'logArch1'}],
       'task': {'string': '/wf/DIGÏ2'}, 'note': null, 'big': 9007199254740993, 'share': 0.1,
       'levels': [-0.0, 10.5], 'open': true, 'state': 'LEAK', 'price': '{',
       'tags': {'area': {'int': 7}, 'town': {'string': 'Alicante'}}, 'LFNArray': ['/x', '/y']}
      """;

  private static SearchSpec spec(String json) {
    return SearchSpec.parse(Finds.json(json).getBytes(UTF_8));
  }

  private static boolean accepts(String json, Scope scope) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(SCHEMA)
        .write(Finds.datum(SCHEMA, RECORD), EncoderFactory.get().directBinaryEncoder(bytes, null));
    Cursor in = new Cursor(bytes.toByteArray(), 0, bytes.size());
    SearchSpec spec = spec(json);
    new KeyCheck(List.of(SCHEMA)).check(spec, scope);
    boolean accepted = new RecordFilter(spec, scope, SCHEMA).accepts(in);
    assertThat(in.remaining()).isZero();
    return accepted;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          'task': '/wf/DIGÏ'; true
          'task': 'wf'; false
          'task': '/wf/DIGÏ$'; false
          'TASK': '/no|/wf'; true
          'task': ['/a', '/wf/.+2$']; true
          'task': '/[[:alpha:]]{2}/'; true
          'task': null; false
          'note': null; true
          'note': '.*'; false
          'lfn': '/y'; true
          'era': 'b'; true
          'era': 'c'; false
          'steps.output.Era': 'c'; true
          'era': 'a', 'steps.name': 'logArch'; true
          'era': 'a', 'open': false; false
          'big': 9007199254740993; true
          'big': 9007199254740992; false
          'big': {'$gt': 9007199254740992.5}; true
          'big': '9007'; true
          'share': 0.1; true
          'share': {'$gt': 0.1}; false
          'levels': 0; true
          'levels': {'$gt': 0, '$lt': 10}; false
          'levels': {'$gt': 0, '$lte': 10.5}; true
          'open': true; true
          'state': ['OK', 'LEAK']; true
          'price': 1.230; true
          'tags.area': [1, 7]; true
          'tags.town': {'$gte': 'A', '$lt': 'B'}; true
          'tags.other': 7; false
          """)
  void condition(String conditions, boolean expected) throws IOException {
    assertThat(accepts("{'spec': {" + conditions + "}}", Scope.EVERYWHERE)).isEqualTo(expected);
  }

  @Test
  void anyIsEnoughOnRequestAndNoConditionFindsAll() throws IOException {
    String any = "{'match': 'any', 'spec': {%s}}";
    assertThat(accepts(any.formatted("'era': 'a', 'open': false"), Scope.EVERYWHERE)).isTrue();
    assertThat(accepts(any.formatted("'era': 'c', 'open': false"), Scope.EVERYWHERE)).isFalse();
    assertThat(accepts(any.formatted(""), Scope.EVERYWHERE)).isTrue();
    assertThatThrownBy(() -> accepts("{'spec': {'task': '/'}}", Scope.CMSRUN_OUTPUTS))
        .hasMessageContaining("cmsRun output 'task'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {'spec': {'tsak': 'x'}}; Did you mean 'task'?
          {'spec': {'name': 'x'}}; Did you mean 'steps.name'?
          {'spec': {'task': 1}}; of type null or string
          {'spec': {'task': '('}}; not a regular expression
          {'spec': {'task': '(?=a)'}}; not a regular expression
          {'spec': {'task': '((a{999}){999}){999}'}}; repeats too much
          {'spec': {'task': '[[:nothing:]]'}}; not a regular expression
          {'spec': {'task': []}}; empty list
          {'spec': {'big': {'$ne': 1}}}; '$ne', which is not
          {'spec': {'big': {'$gt': 1, '$lt': 'x'}}}; all numbers or all strings
          {'spec': {'big': 1e9999999999}}; not valid JSON
          {'spec': {'big': 1, 'big': 2}}; Duplicate field 'big'
          {'spec': {'a..b': 1}}; names with dots between
          {'spec': {'timerange': [20161202, 20161130]}}; before it starts
          {'spec': {'timerange': [20161130, 20161131]}}; '20161131', which is not a day
          {'spec': {'timerange': '1d'}}; must be two days
          {'spec': {}, 'timerange': []}; Put it inside
          {'spec': {}, 'feilds': []}; Did you mean 'fields'?
          {'spec': {}, 'fields': 'task'}; must be a list
          {'spec': {}, 'match': 'or'}; "all" or "any"
          {'task': 'x'}; an object named "spec"
          {'spec': {}} {}; not valid JSON
          {'spec': {; at line 1
          """)
  void refusal(String json, String message) {
    assertThatThrownBy(() -> accepts(json, Scope.EVERYWHERE))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesPastItsLimits() {
    assertThatThrownBy(() -> spec("[".repeat(100_000))).hasMessageContaining("nested more than 20");
    assertThatThrownBy(() -> spec(" ".repeat(2 << 20))).hasMessageContaining("1 MiB");
    assertThatThrownBy(() -> spec("9".repeat(500_000))).hasMessageContaining("100 digits");
    String many = IntStream.range(0, 31).mapToObj(i -> "'k" + i + "': 1").collect(joining(","));
    assertThatThrownBy(() -> spec("{'spec': {" + many + "}}"))
        .hasMessageContaining("30 conditions");
    for (String large : List.of("'a{999}b{999}c{999}d{999}',", "'" + "\\\\pL".repeat(40) + "',")) {
      assertThatThrownBy(() -> spec("{'spec': {'k': [" + large.repeat(600) + "'(']}}"))
          .hasMessageContaining("limit of 2,000,000");
    }
  }

  @Property(tries = 2000, seed = "8")
  void aListOfPatternsMatchesAsItsExpressionsDo(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> atoms =
        List.of(
            "a", "b", "a", "b", "é", "a?", "b*", "|", "(a|b)", "[(]?", "\\(?", ".", "$", "a{0}");
    List<String> patterns =
        Stream.generate(() -> some(atoms, random)).limit(1 + random.nextInt(4)).toList();
    ValueTest test =
        spec("{'spec': {'k': " + Json.MAPPER.writeValueAsString(patterns) + "}}")
            .conditions()
            .get(0)
            .test();
    for (int i = 0; i < 10; i++) {
      String value = some(List.of("a", "b", "é"), random);
      assertThat(test.accepts(value))
          .as("%s on %s", patterns, value)
          .isEqualTo(
              patterns.stream().anyMatch(p -> Pattern.compile(p).matcher(value).lookingAt()));
    }
  }

  private static String some(List<String> parts, Random random) {
    return random
        .ints(1 + random.nextInt(5), 0, parts.size())
        .mapToObj(parts::get)
        .collect(joining());
  }
}
