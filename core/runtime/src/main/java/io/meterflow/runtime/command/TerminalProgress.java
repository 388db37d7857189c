package io.meterflow.runtime.command;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;

/** A progress bar that redraws one line of a terminal, and clears it at the end. */
final class TerminalProgress implements Progress {
  private static final int WIDTH = 40;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintWriter terminal;
  private final ProgressBar bar;

  TerminalProgress(String activity, PrintWriter terminal) {
    this.terminal = terminal;
    bar =
        new ProgressBarBuilder()
            .setInitialMax(100)
            .setUpdateIntervalMillis(100)
            .continuousUpdate()
            .setRenderer(
                (state, width) -> {
                  int filled = (int) (state.getNormalizedProgress() * WIDTH);
                  return "%-12s [%s%s] %3d%% %4d s"
                      .formatted(
                          activity,
                          "#".repeat(filled),
                          " ".repeat(WIDTH - filled),
                          state.getCurrent(),
                          state.getTotalElapsed().toSeconds());
                })
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, 2 * WIDTH))
            .build();
  }

  private void draw(String line) {
    terminal.print(CLEAR_LINE + line);
    terminal.flush();
  }

  @Override
  public void update(double fraction) {
    bar.stepTo(Math.round(fraction * 100));
  }

  @Override
  public void close() {
    bar.close();
    draw("");
  }
}
