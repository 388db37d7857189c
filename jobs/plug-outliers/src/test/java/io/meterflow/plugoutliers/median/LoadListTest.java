package io.meterflow.plugoutliers.median;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadListTest {
  @TempDir File folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 1024})
  void theMedianIsThatOfSortingHoweverMuchIsOnDisk(int entriesInMemory) throws IOException {
    Random random = new Random(entriesInMemory);
    LoadList list = new LoadList(() -> File.createTempFile("loads", "", folder), entriesInMemory);
    for (int round = 0; round < 300; round++) {
      List<Long> sorted = new ArrayList<>();
      for (int left = 1 + random.nextInt(1 << random.nextInt(8)); left > 0; left--) {
        // Loads of every size, up to the largest sum of two, take the most passes.
        long load =
            random.nextLong(Long.MAX_VALUE / 2) >>> (round % 2 == 0 ? random.nextInt(63) : 59);
        int count = 1 + random.nextInt(3);
        list.add(load, count);
        sorted.addAll(Collections.nCopies(count, load));
      }
      Collections.sort(sorted);
      long lower = sorted.get((sorted.size() - 1) / 2);

      assertThat(list.twiceTheMedian()).isEqualTo(lower + sorted.get(sorted.size() / 2));
      assertThat(list.readingsAbove(lower))
          .isEqualTo(sorted.stream().filter(load -> load > lower).count());
      list.clear();
      assertThat(folder).isEmptyDirectory();
    }
  }
}
