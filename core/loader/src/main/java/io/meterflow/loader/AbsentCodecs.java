package io.meterflow.loader;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Codecs that a site lists and this class path lacks. Hadoop would refuse every file for them. */
final class AbsentCodecs {
  private static final String LISTED = "io.compression.codecs";

  private final Configuration conf;
  private final List<String> names;

  /** Takes them off the list. */
  AbsentCodecs(Configuration conf) {
    this.conf = conf;
    List<String> listed = new ArrayList<>(conf.getTrimmedStringCollection(LISTED));
    names = listed.stream().filter(name -> conf.getClassByNameOrNull(name) == null).toList();
    if (listed.removeAll(names)) {
      conf.set(LISTED, String.join(",", listed));
    }
  }

  /** Throws for a file whose suffix starts the name of one, as .lzo does that of LzopCodec. */
  void requireNoneFor(Path file) throws IOException {
    String suffix =
        StringUtils.substringBefore(StringUtils.substringAfterLast(file.getName(), "."), "_");
    for (String name : names) {
      if (suffix.length() > 1
          && StringUtils.substringAfterLast(name, ".")
              .regionMatches(true, 0, suffix, 0, suffix.length())
          && new CompressionCodecFactory(conf).getCodec(file) == null) {
        throw new FileNotFoundException(
            file + " needs the codec " + name + ", which is not on the class path");
      }
    }
  }
}
