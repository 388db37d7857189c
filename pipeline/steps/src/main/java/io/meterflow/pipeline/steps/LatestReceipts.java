package io.meterflow.pipeline.steps;

import static java.util.Objects.requireNonNull;

import io.meterflow.ingest.Receipt;
import io.meterflow.meters.Dataset;
import io.meterflow.pipeline.Root;
import java.io.IOException;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Each day's latest receipts, as they stood at one moment. */
final class LatestReceipts {
  private final Map<Dataset, SortedMap<LocalDate, Receipt>> byDataset =
      new EnumMap<>(Dataset.class);

  LatestReceipts(Root root) throws IOException {
    for (Dataset dataset : Dataset.ALL) {
      byDataset.put(dataset, root.receipts(dataset).latest());
    }
  }

  Optional<Receipt> find(Dataset dataset, LocalDate day) {
    return Optional.ofNullable(requireNonNull(byDataset.get(dataset)).get(day));
  }

  boolean hasAny(Dataset dataset) {
    return !requireNonNull(byDataset.get(dataset)).isEmpty();
  }
}
