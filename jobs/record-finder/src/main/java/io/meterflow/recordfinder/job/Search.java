package io.meterflow.recordfinder.job;

import io.meterflow.recordfinder.avro.Schemas;
import io.meterflow.recordfinder.match.KeyCheck;
import io.meterflow.recordfinder.scripts.BuiltIn;
import io.meterflow.recordfinder.scripts.Finder;
import io.meterflow.recordfinder.spec.SearchSpec;
import io.meterflow.runtime.Packer;
import io.meterflow.runtime.Unpacker;
import io.meterflow.runtime.job.CacheFile;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** What the tasks need to know: the spec, the script, and the reader's schema if there is one. */
public final class Search {
  static final CacheFile<Search> CACHED = new CacheFile<>("search", Search::pack, Search::unpack);

  private final byte[] specJson;
  private final Finder finder;
  private final Optional<Schema> reader;

  public Search(byte[] specJson, Finder finder, Optional<Schema> reader) {
    this.specJson = specJson;
    this.finder = finder;
    this.reader = reader;
  }

  /** Refuses a spec or schema that does not fit the files. */
  public void check(SearchSpec spec, AvroTree tree) {
    if (reader.isPresent()) {
      tree.schemas().forEach((file, writer) -> Schemas.requireReadable(reader.get(), writer, file));
    }
    List<Schema> schemas =
        reader.map(List::of).orElseGet(() -> List.copyOf(tree.schemas().values()));
    if (!schemas.isEmpty()) {
      KeyCheck keys = new KeyCheck(schemas);
      keys.check(spec, finder.scope());
      if (BuiltIn.usesFields(finder)) {
        spec.fields().forEach(keys::checkField);
      }
    }
  }

  byte[] specJson() {
    return specJson;
  }

  Finder finder() {
    return finder;
  }

  Optional<Schema> reader() {
    return reader;
  }

  private void pack(Packer packer) {
    packer.bytes(specJson);
    finder.pack(packer);
    packer.text(reader.map(Schema::toString).orElse(""));
  }

  private static Search unpack(Unpacker unpacker) {
    return new Search(
        unpacker.bytes(),
        Finder.unpack(unpacker),
        Optional.of(unpacker.text())
            .filter(json -> !json.isEmpty())
            .map(json -> Schemas.embedded(json, "--schema")));
  }
}
