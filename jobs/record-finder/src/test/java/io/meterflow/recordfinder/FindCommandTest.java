package io.meterflow.recordfinder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindCommandTest {
  private static final String IDS = "{'spec': {%s}, 'fields': ['id']}";
  private static final String SUM =
      """
      package example;
      import java.util.Map;
      import java.util.function.Consumer;
      public class Sum implements io.meterflow.recordfinder.Script {
        private Object options;
        public void configure(Map<String, Object> spec) { options = spec.get("options"); }
        public void map(Map<String, Object> record, Consumer<Object> values) {
          values.accept(12 / ((Long) record.get("id") - 4));
        }
        public void reduce(Iterable<Object> values, Consumer<Object> results) {
          long sum = 0;
          for (Object value : values) sum += (Long) value;
          results.accept(sum + " " + options);
        }
      }
      """;

  @TempDir Path folder;
  private Path tree;

  @BeforeEach
  void writeTree() throws IOException {
    tree = folder.resolve("2020/my events: all");
    Finds.events(tree.resolve("2016/12/31/a.avro"), "null", 1, 2);
    Finds.events(tree.resolve("2017/01/02/part-0"), "deflate", 3, 4);
    Finds.events(tree.resolve("2017/02/01/a.avro"), "snappy", 5);
  }

  @Test
  void theRangeHasBothEndsAndOpensNoOtherFolder() throws IOException {
    Files.writeString(tree.resolve("2017/02/01/a.avro"), "damaged");
    Files.writeString(tree.resolve("2017/01/02/notes.txt"), "notes");
    String spec = IDS.formatted("'timerange': [20161231, '2017-01-02']");
    Finds run = Finds.in(tree, spec);
    assertThat(run.lines()).containsExactly("[1]", "[2]", "[3]", "[4]");
    assertThat(run.err()).contains("notes.txt", "Found 4 of 4 records in 2 files.");
    assertThat(Finds.in(tree.resolve("2017"), spec).lines()).containsExactly("[3]", "[4]");
    assertThat(Finds.in(tree, spec, "--day", "2016-12-31").lines()).containsExactly("[1]", "[2]");
    assertThat(Finds.in(tree, IDS.formatted("")).refusal()).contains("2017/02/01/a.avro");
  }

  @Test
  void daysNeedDayFolders() throws IOException {
    Path flat = Finds.events(folder.resolve("flat/a.avro"), "null", 1).getParent();
    assertThat(Finds.in(flat, IDS.formatted(""), "--day=2016-12-31").refusal())
        .contains("no yyyy/MM/dd folders");
    assertThat(Finds.in(folder.resolve("none"), IDS.formatted("")).refusal()).contains("--hdir");
  }

  @Test
  void theOutputIsReplacedOnlyByACompleteOne() throws IOException {
    Path output = folder.resolve("out/found.json");
    Path spec = folder.resolve("spec.json");
    Files.writeString(spec, Finds.json("\uFEFF{'spec': {'type': 'leak', 'id': {'$lt': 5}}}\r\n"));
    Object[] words = {"--hdir", tree, "--spec", spec, "--records-output", output, "--verbose"};
    String expected = Finds.json("[\n{'id':1,'type':'leak'},\n{'id':3,'type':'leak'}]\n");
    assertThat(Finds.run(words).lines()).isEmpty();
    assertThat(Files.readString(output)).isEqualTo(expected);

    Path file = tree.resolve("2017/02/01/a.avro");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 3));
    assertThat(Finds.run(words).refusal()).contains("2017/02/01/a.avro at byte", "cut short");
    assertThat(Files.readString(output)).isEqualTo(expected);
    assertThat(output.getParent().toFile().list()).containsExactly("found.json");

    Finds.in(tree, IDS.formatted(""), "--day=2000-01-01", "--records-output=" + output).lines();
    assertThat(Files.readString(output)).isEqualTo("[\n]\n");
    for (Path input : List.of(spec, file, folder)) {
      assertThat(Finds.run("--hdir", tree, "--spec", spec, "--records-output", input).refusal())
          .contains("Cannot write the results");
    }
  }

  @Test
  void aReadersSchemaRenamesAndFillsIn() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("new.avsc"),
            Finds.json(
                """
                {'type': 'record', 'name': 'Event', 'fields': [
                  {'name': 'number', 'type': 'double', 'aliases': ['id']},
                  {'name': 'town', 'type': 'string', 'default': 'Málaga'}]}
                """));
    assertThat(Finds.in(tree, "{'spec': {'number': 5, 'town': 'M'}}", "--schema", schema).lines())
        .containsExactly("{'number':5.0,'town':'M\\u00E1laga'}");
    assertThat(Finds.in(tree, IDS.formatted(""), "--schema", schema).refusal())
        .contains("No schema has the field 'id'");
  }

  @Test
  void summarisesFailuresAndPicksNestedFields() throws IOException {
    Schema report =
        Finds.schema(
            """
            {'type': 'record', 'name': 'R', 'fields': [{'name': 'task', 'type': 'string'},
              {'name': 'meta_data', 'type': {'type': 'map', 'values': 'string'}},
              {'name': 'steps', 'type': {'type': 'array', 'items': {'type': 'record', 'name': 'S',
                'fields': [{'name': 'name', 'type': 'string'},
                  {'name': 'site', 'type': ['null', 'string']},
                  {'name': 'errors', 'type': {'type': 'array', 'items': {'type': 'record',
                    'name': 'E', 'fields': [{'name': 'exitCode', 'type': 'long'}]}}}]}}}]}
            """);
    String job =
        """
        {'task': '/wf/DIGI', 'meta_data': {'jobstate': '%s', 'jobtype': 'Merge'}, 'steps': [
          {'name': 'a', 'site': null, 'errors': [{'exitCode': 99999}]},
          {'name': 'b', 'site': {'string': 'T2'}, 'errors': [{'exitCode': 8}, {'exitCode': 9}]},
          {'name': 'c', 'site': {'string': 'T1'}, 'errors': [{'exitCode': 7}]}]}
        """;
    Path file =
        Finds.write(
            folder.resolve("r.avro"),
            report,
            "null",
            job.formatted("ok"),
            job.formatted("jobfailed"));
    assertThat(
            Finds.in(
                    file,
                    "{'match': 'any', 'spec': {'task': '/wf'}}",
                    "--script=RecordFinderFailures")
                .lines())
        .containsExactly(
            "{'jobtype':'Merge','workflow':'wf','exitCode':8,'exitStep':'b','site':'T2'}");
    assertThat(
            Finds.in(
                    file,
                    "{'spec': {'meta_data.jobstate': 'ok'}, 'fields': ['Steps.site',"
                        + " 'meta_data.x']}")
                .lines())
        .containsExactly("[[null,'T2','T1'],null]");
  }

  @Test
  void runsAUsersScriptFromSourceOrJar() throws IOException {
    Path source = Files.writeString(folder.resolve("Sum.java"), SUM);
    String spec = "{'spec': {'type': 'leak'}, 'options': 'units'}";
    assertThat(Finds.in(tree, spec, "--script", source).lines()).containsExactly("'-4 units'");

    assertThat(
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + source))
        .isZero();
    Path jar = folder.resolve("sum.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("example/Sum.class"));
      Files.copy(folder.resolve("Sum.class"), out);
    }
    String inJar = "--script=" + jar + ":example.Sum";
    assertThat(Finds.in(tree, spec, inJar).lines()).containsExactly("'-4 units'");
    assertThat(Finds.in(tree, "{'spec': {}}", inJar).refusal())
        .contains("part-0", "/ by zero", "Sum.java:8");

    Files.writeString(source, SUM.replace("long sum", "lung sum"));
    assertThat(Finds.in(tree, spec, "--script", source).refusal()).contains("Sum.java:11");
    assertThat(Finds.in(tree, spec, "--script=RecordCount").refusal()).contains("'RecordCounter'?");
    assertThat(Finds.run("--list-scripts").lines()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"serial;time\n", "[1, 2]\n", "[\n  {}\n]\n", "[\n1\n]\n", "x"})
  void aFileThatNoSearchWroteIsNotReplaced(String text) throws IOException {
    Path mine = Files.writeString(folder.resolve("mine.json"), text);
    assertThat(Finds.in(tree, "{}", "--records-output", mine).refusal())
        .contains("something other than the results");
    assertThat(mine).hasContent(text);
  }

  @Test
  void aBrokenLinkIsRefusedUnlessItsDaysAreNotWanted() throws IOException {
    Files.createSymbolicLink(tree.resolve("2016/11"), folder.resolve("unmounted"));
    assertThat(Finds.in(tree, "{}").refusal()).contains("2016/11", "link to");
    assertThat(Finds.in(tree, "{}", "--day=2016-12-31").lines()).hasSize(2);
  }

  @Test
  void theTreeMayBeASettingAndTheSpecEmpty() {
    assertThat(Finds.run("--spec={}", "meterflow.finder.tree=" + tree).lines()).hasSize(5);
    assertThat(Finds.in(tree, "{'fields': ['id']}").lines()).startsWith("[1]", "[2]");
    assertThat(Finds.in(tree, "{'type': 'leak'}").refusal()).contains("an object named");
  }

  @Test
  void aReadersTypeNeedsToFitOnlyTheValuesThatAUnionHas() throws IOException {
    String record = "{'type': 'record', 'name': 'R', 'fields': [{'name': 'a', 'type': %s}]}";
    Schema written = Finds.schema(record.formatted("['null', 'string']"));
    Path text =
        Files.writeString(folder.resolve("s.avsc"), Finds.json(record.formatted("'string'")));
    Path whole = Files.writeString(folder.resolve("i.avsc"), Finds.json(record.formatted("'int'")));
    Path full = Finds.write(folder.resolve("full.avro"), written, "null", "{'a': {'string': 'x'}}");
    Path empty = Finds.write(folder.resolve("empty.avro"), written, "null", "{'a': null}");

    assertThat(Finds.in(full, "{}", "--schema", text).lines()).containsExactly("{'a':'x'}");
    assertThat(Finds.in(empty, "{}", "--schema", text).refusal()).contains("not fit --schema");
    assertThat(Finds.in(full, "{}", "--schema", whole).refusal()).contains("cannot read");
  }

  @Test
  void aFileMayHoldSeveralKindsOfRecord() throws IOException {
    Schema union =
        Finds.schema(
            """
            ['null', {'type': 'record', 'name': 'A', 'fields': [{'name': 'id', 'type': 'int'}]},
             {'type': 'record', 'name': 'B', 'fields': [
               {'name': 'town', 'type': 'string'}, {'name': 'id', 'type': 'long'}]}]
            """);
    Path file =
        Finds.write(
            folder.resolve("mixed.avro"),
            union,
            "null",
            "{'A': {'id': 1}}",
            "null",
            "{'B': {'town': 'x', 'id': 2}}");
    assertThat(Finds.in(file, "{}").lines())
        .containsExactly("{'id':1}", "{}", "{'town':'x','id':2}");
    assertThat(Finds.in(file, "{'spec': {'id': {'$gt': 0}}, 'fields': ['town']}").lines())
        .containsExactly("[null]", "['x']");
    assertThat(Finds.in(file, "{'spec': {'twon': 'x'}}").refusal()).contains("town");
  }
}
