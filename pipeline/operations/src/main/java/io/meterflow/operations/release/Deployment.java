package io.meterflow.operations.release;

import io.meterflow.pipeline.PipelineSettings;
import io.meterflow.pipeline.PropertyFiles;
import io.meterflow.pipeline.Root;
import io.meterflow.runtime.Background;
import io.meterflow.runtime.Home;
import io.meterflow.runtime.Renames;
import io.meterflow.runtime.WorkingFolder;
import io.meterflow.runtime.cluster.Cluster;
import io.meterflow.runtime.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;

/** A release that is checked and ready to be uploaded. */
public final class Deployment {

  private static final List<String> APPLICATIONS = List.of("workflows", "coordinators");

  /** A definition's default parameters, and the file beside it from which Oozie takes them. */
  private record Defaults(String file, Configuration parameters) {}

  private final Root root;
  private final Release release;

  /** By the name of a kind of definition. */
  private final Map<String, Defaults> defaultsOf;

  /** The local files by their place in the release. */
  private final SortedMap<String, java.nio.file.Path> files = new TreeMap<>();

  /** Throws if a run would refuse one of the settings. */
  public Deployment(Root root, Settings settings, Configuration cluster) throws IOException {
    this.root = root;
    int number =
        Release.newest(root).map(newest -> Release.numberOf(newest.folder())).orElse(0) + 1;
    String version = Deployment.class.getPackage().getImplementationVersion();
    release = new Release(new Path(root.releases(), version + "-" + number), settings);
    PipelineSettings.check(settings);
    Configuration parameters = ReleaseParameters.of(root, release.folder(), settings, cluster);
    defaultsOf =
        Map.of(
            "workflow.xml",
            new Defaults("config-default.xml", parameters),
            "coordinator.xml",
            new Defaults(
                "coord-config-default.xml",
                ReleaseParameters.withTemplates(parameters, settings, cluster)),
            "bundle.xml",
            new Defaults("bundle-config-default.xml", parameters));
    for (String kind : APPLICATIONS) {
      addFolder(kind, Home.resolve(kind));
    }
    addFolder("lib", Home.jarsOf("pipeline/steps"));
    addHBase(cluster);
  }

  private void addFolder(String place, java.nio.file.Path folder) throws IOException {
    try (Stream<java.nio.file.Path> all = Files.walk(folder)) {
      all.filter(Files::isRegularFile)
          .forEach(file -> files.put(place + "/" + folder.relativize(file), file));
    }
  }

  /** A cluster's containers have Hadoop on their class path, and seldom HBase or its site file. */
  private void addHBase(Configuration cluster) throws IOException {
    Configuration listing = new Configuration(cluster);
    listing.unset("tmpjars");
    TableMapReduceUtil.addHBaseDependencyJars(listing);
    for (String jar : listing.getStringCollection("tmpjars")) {
      Path path = new Path(jar);
      files.put("lib/" + path.getName(), java.nio.file.Path.of(path.toUri().getPath()));
    }
    Cluster.siteFolders(cluster).stream()
        .map(folder -> folder.resolve("hbase-site.xml"))
        .filter(Files::isRegularFile)
        .forEach(site -> files.put("lib/hbase-site.xml", site));
  }

  public Release release() {
    return release;
  }

  public int fileCount() {
    return files.size();
  }

  /** The release appears whole or not at all. */
  public void upload() throws IOException, InterruptedException {
    FileSystem fs = root.fs();
    root.create();
    try (WorkingFolder working = WorkingFolder.draft(fs, root.releases())) {
      Path draft = working.path();
      Background.map(
          List.copyOf(files.entrySet()),
          file -> upload(file.getValue(), new Path(draft, file.getKey())));
      Map<String, String> settings = release.settings().all();
      settings.keySet().removeAll(Release.LOCAL_SETTINGS);
      PropertyFiles.write(
          fs,
          new Path(draft, Root.RELEASE_SETTINGS),
          settings,
          "Deployed by " + System.getProperty("user.name"));
      Renames.move(fs, draft, release.folder());
    }
  }

  private Path upload(java.nio.file.Path file, Path target) throws IOException {
    try (OutputStream out = root.fs().create(target)) {
      Files.copy(file, out);
    }
    Defaults defaults = defaultsOf.get(target.getName());
    if (defaults != null) {
      try (OutputStream out = root.fs().create(new Path(target.getParent(), defaults.file()))) {
        defaults.parameters().writeXml(out);
      }
    }
    return target;
  }
}
