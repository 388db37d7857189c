package io.meterflow.results.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** One list's share of the page: the first of its items, as many as fit. */
final class Share {
  /** Makes an item for {@link PageJson}. Those that find no room are mostly never made. */
  @FunctionalInterface
  interface Item {
    Object make();
  }

  private final Iterator<Item> waiting;
  private final List<PageJson.Raw> items = new ArrayList<>();
  private long bytes;
  private boolean cut;

  /** The items come in order of importance. */
  Share(Stream<Item> offered) {
    waiting = offered.iterator();
  }

  /** Divides some room evenly. What a short list does not need goes to the others. */
  static void fill(Collection<Share> shares, int room) throws IOException {
    List<Share> hungry = new ArrayList<>(shares);
    long left = room;
    while (!hungry.isEmpty()) {
      Share least = Collections.min(hungry, Comparator.comparingLong(share -> share.bytes));
      PageJson.Raw item = least.waiting.hasNext() ? PageJson.of(least.waiting.next().make()) : null;
      if (item == null || item.bytes() >= left) {
        least.cut = item != null;
        hungry.remove(least);
      } else {
        least.items.add(item);
        least.bytes += item.bytes() + 1;
        left -= item.bytes() + 1;
      }
    }
  }

  boolean isCut() {
    return cut;
  }

  List<PageJson.Raw> items() {
    return items;
  }
}
