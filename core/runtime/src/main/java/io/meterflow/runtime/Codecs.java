package io.meterflow.runtime;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's codec by its name. A site may list codecs whose jars only its own nodes have.
 * Hadoop's factory then refuses all files; this one refuses only those that need such a codec.
 */
public final class Codecs extends CompressionCodecFactory {
  private static final String LISTED = "io.compression.codecs";
  private static final String ABSENT = "meterflow.internal.absent-codecs";

  private final List<String> absent;

  public Codecs(Configuration conf) {
    super(withoutAbsent(conf));
    absent = List.of(conf.getTrimmedStrings(ABSENT));
  }

  /** Takes the absent codecs off the site's list, for the parts of Hadoop that read it too. */
  public static synchronized Configuration withoutAbsent(Configuration conf) {
    List<String> listed = new ArrayList<>(conf.getTrimmedStringCollection(LISTED));
    List<String> absent =
        listed.stream().filter(name -> conf.getClassByNameOrNull(name) == null).toList();
    if (listed.removeAll(absent)) {
      conf.set(LISTED, String.join(",", listed));
      conf.set(ABSENT, String.join(",", absent));
    }
    return conf;
  }

  @Override
  public @Nullable CompressionCodec getCodec(Path file) {
    CompressionCodec codec = super.getCodec(file);
    for (String name : absent) {
      if (codec == null && isNamedAfter(name, file)) {
        throw new BadInputException(
            "Cannot unpack "
                + UserPaths.show(file)
                + ": the codec "
                + name
                + " is not on the class path."
                + " Add its jar to METERFLOW_CLASSPATH, or unpack the file first.");
      }
    }
    return codec;
  }

  /** An absent class cannot be asked for its suffix, but it starts like it: LzopCodec, .lzo. */
  private static boolean isNamedAfter(String codec, Path file) {
    String suffix =
        StringUtils.substringBefore(StringUtils.substringAfterLast(file.getName(), "."), "_");
    return suffix.length() > 1
        && StringUtils.substringAfterLast(codec, ".")
            .regionMatches(true, 0, suffix, 0, suffix.length());
  }
}
