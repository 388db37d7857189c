package io.meterflow.cli;

/** Every job, as {@link FaultsIT} runs it. Words in capitals stand for paths. */
enum FaultedJob {
  FILES("aggregate --readings READINGS --groups GROUPS --meter-days --out OUT", "aggregate groups"),
  TABLES("aggregate --tables readings --groups GROUPS", "aggregate meters"),
  DAIAD(
      "aggregate daiad.mapreduce.job.name=meter-data-pre-aggregation daiad.interval.from=01/03/2024"
          + " daiad.interval.to=30/04/2024 daiad.mapreduce.job.local.cache=MEMBERS"
          + " daiad.mapreduce.job.local.tmp=SCRATCH"
          + " daiad.mapreduce.job.hdfs.tmp=.meterflow/scratch",
      "aggregate groups"),
  INGEST("ingest --readings READINGS", "store write"),
  EXPORT(
      "export --tables readings --groups GROUPS --from 2024-03-01 --to 2024-04-30 --out OUT", null),
  PLUGS("plugs outliers PLUGS --out OUT", "plug outliers"),
  PHASOR_STATS("phasor stats ARCHIVES --block 1s --out OUT", "phasor stats"),
  PHASOR_COUNT("phasor count ARCHIVES --out OUT", "phasor count"),
  PHASOR_DUMP("phasor dump ARCHIVES --out OUT", null),
  FIND(
      "find --hdir EVENTS --spec {\"spec\":{\"readings.litres\":{\"$gt\":0}}} --records-output OUT",
      "find");

  final String line;

  /** The MapReduce job during which its client is killed, or null if it starts none. */
  final String killedIn;

  FaultedJob(String line, String killedIn) {
    this.line = line;
    this.killedIn = killedIn;
  }

  boolean startsJobs() {
    return killedIn != null;
  }

  boolean writesTables() {
    return !line.contains("OUT");
  }

  boolean usesTables() {
    return writesTables() || this == EXPORT;
  }
}
