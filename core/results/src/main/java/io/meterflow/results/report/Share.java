package io.meterflow.results.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A list that takes items until its share of the page is full. */
final class Share {
  private final List<PageJson.Raw> items = new ArrayList<>();
  private int bytesLeft;

  Share(int bytes) {
    bytesLeft = bytes;
  }

  /** Returns whether the item fitted. After one that did not, none does. */
  boolean offer(Object item) throws IOException {
    if (bytesLeft < 0) {
      return false;
    }
    PageJson.Raw encoded = PageJson.of(item);
    bytesLeft -= encoded.bytes() + 1;
    return bytesLeft >= 0 && items.add(encoded);
  }

  boolean overflowed() {
    return bytesLeft < 0;
  }

  List<PageJson.Raw> items() {
    return items;
  }
}
