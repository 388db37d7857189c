package io.meterflow.operations;

import io.meterflow.pipeline.Root;
import io.meterflow.pipeline.Workflow;
import io.meterflow.pipeline.sql.SqlEngine;
import io.meterflow.pipeline.sql.SqlTable;
import io.meterflow.runtime.BadInputException;
import io.meterflow.runtime.command.Console;
import io.meterflow.runtime.command.JobCommand;
import io.meterflow.runtime.settings.Parsers;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The ddl command. */
@Command(
    name = "ddl",
    sortOptions = false,
    header = "Print the statements that declare the current results to an SQL engine.",
    customSynopsis = "meterflow ddl [--engine ENGINE] [--schema NAME] [--location DIR]",
    description = {
      "",
      "The daily workflow keeps those results as Parquet, in the folder tables of meterflow.root.",
      ""
    },
    footer = {
      "",
      "Example:",
      "  meterflow fs -get /meterflow/tables results",
      "  meterflow ddl --engine duckdb --location results | duckdb results.db"
    })
public final class DdlCommand extends JobCommand {
  @Option(names = "--schema", paramLabel = "NAME", order = 1, description = "Default: meterflow.")
  private String schema = "meterflow";

  @Option(
      names = "--location",
      paramLabel = "DIR",
      order = 2,
      description = "Where the engine finds that folder, if not where Meterflow does.")
  private @Nullable String location;

  @Option(
      names = "--engine",
      paramLabel = "ENGINE",
      order = 0,
      description = "hive, trino or duckdb. Default: all three.")
  private @Nullable SqlEngine engine;

  @Override
  protected void execute(Settings settings, Console console) throws IOException {
    Root root = Site.open(Workflow.METER_DAILY, settings, console).root();
    List<SqlTable> tables = new ArrayList<>();
    for (SqlTable table : SqlTable.values()) {
      if (root.fs().exists(table.folder(root))) {
        tables.add(table);
      }
    }
    if (tables.isEmpty()) {
      throw new BadInputException(
          "There are no tables in "
              + root.tables()
              + " yet. The next run of meter-daily makes them.");
    }
    String folder = location == null ? root.tables().toString() : location;
    for (SqlEngine each : engine == null ? List.of(SqlEngine.values()) : List.of(engine)) {
      console.print("-- " + Parsers.spelling(each) + "\n" + each.declare(schema));
      tables.forEach(
          table -> console.print(each.declare(table, schema, folder + "/" + table.label())));
    }
  }
}
