package io.meterflow.recordfinder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.meterflow.recordfinder.avro.Schemas;
import io.meterflow.recordfinder.job.AvroTree;
import io.meterflow.recordfinder.job.FindJob;
import io.meterflow.recordfinder.job.RecordsFile;
import io.meterflow.recordfinder.job.Results;
import io.meterflow.recordfinder.job.Search;
import io.meterflow.recordfinder.scripts.BuiltIn;
import io.meterflow.recordfinder.scripts.Finder;
import io.meterflow.recordfinder.scripts.Scripts;
import io.meterflow.recordfinder.scripts.SmallFiles;
import io.meterflow.recordfinder.scripts.UserScript;
import io.meterflow.recordfinder.spec.Days;
import io.meterflow.recordfinder.spec.SearchSpec;
import io.meterflow.recordfinder.store.Store;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.UserPaths;
import io.meterflow.runtime.cluster.Places;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.ReportedFailure;
import io.meterflow.runtime.command.Words;
import io.meterflow.runtime.job.Workspace;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One search: checks all that it was given, runs the job and hands the results over. */
record Find(Find.Request request, Console console, PrintWriter out) {
  /** The options, with paths as they were typed. */
  record Request(
      String tree,
      String spec,
      Optional<LocalDate> day,
      Optional<String> schema,
      String script,
      Optional<String> output,
      Optional<Store> store,
      boolean verbose,
      boolean quiet) {
    boolean hasInlineSpec() {
      return spec.stripLeading().startsWith("{");
    }
  }

  void run(Configuration conf, Settings settings) throws IOException, InterruptedException {
    Instant start = Instant.now();
    Places places = new Places(conf, settings);
    SmallFiles files = new SmallFiles(places, conf);
    byte[] specJson =
        request.hasInlineSpec()
            ? request.spec().getBytes(UTF_8)
            : files.read("spec", request.spec(), SearchSpec.MAX_BYTES);
    SearchSpec spec = SearchSpec.parse(specJson);
    Finder finder = script(files, spec, specJson);
    Search search = new Search(specJson, finder, readerSchema(files));

    Optional<Days> days = request.day().map(day -> new Days(day, day)).or(spec::days);
    AvroTree tree = AvroTree.survey(files.resolve(request.tree()), days, conf, console);
    search.check(spec, tree);
    if (request.verbose() || spec.verbose()) {
      console.progressLine("Days: " + days.map(Days::toString).orElse("all"));
      console.progressLine("Script: " + finder);
      console.progressLine("Schema: " + request.schema().orElse("each file's own"));
      tree.files().forEach(file -> console.progressLine("File: " + UserPaths.show(file.getPath())));
    }

    Optional<String> output = request.output().or(spec::output);
    try (RecordsFile file = output.isEmpty() ? null : recordsFile(output.get(), files);
        Workspace workspace = Workspace.open(conf, settings, console)) {
      FindJob.Found found = FindJob.run(workspace, search, tree.files());
      if (file != null) {
        file.publish(found.results());
      } else if (request.store().isEmpty()) {
        found.results().print(out);
      }
      tell(
          "Found %s of %s in %s.%s"
              .formatted(
                  Words.number(found.matched()),
                  Words.counted(found.scanned(), "record"),
                  Words.counted(tree.files().size(), "file"),
                  file == null ? "" : " Wrote " + file + "."));
      if (request.store().isPresent()) {
        post(request.store().get(), found.results(), file, start, workspace);
      }
    }
  }

  private Finder script(SmallFiles files, SearchSpec spec, byte[] specJson) throws IOException {
    Finder finder = Scripts.find(request.script(), files);
    if (finder instanceof UserScript user) {
      // One that cannot start should say so before the job does.
      user.start(specJson);
    } else if (!spec.fields().isEmpty() && !BuiltIn.usesFields(finder)) {
      console.warn(finder + " does not use the spec's fields.");
    }
    return finder;
  }

  private Optional<Schema> readerSchema(SmallFiles files) throws IOException {
    if (request.schema().isEmpty()) {
      return Optional.empty();
    }
    String name = request.schema().get();
    return Optional.of(Schemas.given(files.read("schema", name, Schemas.MAX_BYTES), name));
  }

  private RecordsFile recordsFile(String typed, SmallFiles files) throws IOException {
    if (typed.isEmpty()) {
      throw new BadInputException("--records-output needs a file's name.");
    }
    List<Path> inputs = new ArrayList<>();
    if (!request.hasInlineSpec()) {
      inputs.add(files.resolve(request.spec()));
    }
    if (request.schema().isPresent()) {
      inputs.add(files.resolve(request.schema().get()));
    }
    // As in WMArchive, a plain path typed at a terminal is local wherever the tree is.
    Path target = UserPaths.resolve(files.places().output(typed, List.of()), files.conf());
    return RecordsFile.prepare(target, inputs, files.conf());
  }

  private void post(
      Store store, Results results, @Nullable RecordsFile file, Instant start, Workspace workspace)
      throws IOException, InterruptedException {
    try {
      store.post(results, Duration.between(start, Instant.now()), workspace.path("body.json"));
    } catch (IOException failed) {
      if (file == null) {
        results.print(out);
      }
      throw new ReportedFailure(
          "Cannot store the results at %s: %s. They are %s."
              .formatted(
                  store, failed.getMessage(), file == null ? "on standard output" : "in " + file));
    }
    tell("Stored the results at " + store + " as " + store.id() + ".");
  }

  private void tell(String line) {
    if (!request.quiet()) {
      console.progressLine(line);
    }
  }
}
