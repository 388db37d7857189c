package io.meterflow.runtime.command;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Where a command speaks: results on one stream, progress and warnings on the other. */
public final class Console {
  /** Characters that would let users' text drive a terminal. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean terminal;
  private final Consumer<String> copy;
  private final List<String> warnings = new ArrayList<>();

  public Console(PrintWriter out, PrintWriter err, boolean terminal) {
    this(out, err, terminal, text -> {});
  }

  private Console(PrintWriter out, PrintWriter err, boolean terminal, Consumer<String> copy) {
    this.copy = copy;
    this.out = out;
    this.err = err;
    this.terminal = terminal;
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher script says. */
  public static Console of(CommandLine command) {
    return new Console(
        command.getOut(), command.getErr(), Boolean.getBoolean("meterflow.terminal"));
  }

  /** Makes another command speak here too. */
  public CommandLine share(CommandLine command) {
    return command.setOut(out).setErr(err);
  }

  public void print(String text) {
    say(out, text);
  }

  public synchronized void warn(String warning) {
    warnings.add(warning);
    say(err, "Warning: " + warning);
  }

  /** A line that tells how far some work is. */
  public void progressLine(String line) {
    say(err, line);
  }

  public void error(String message) {
    say(err, "Error: " + message);
  }

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** A console on the same streams that has no warnings yet. */
  public Console anew() {
    return new Console(out, err, terminal, copy);
  }

  /** The same, and all that it says goes to a log too. */
  public Console copyingTo(Consumer<String> log) {
    return new Console(out, err, terminal, log);
  }

  public boolean showsProgress() {
    return terminal;
  }

  public Progress progress(String activity) {
    return terminal ? new TerminalProgress(activity, err) : fraction -> {};
  }

  private void say(PrintWriter stream, String text) {
    String safe = CONTROL.matcher(text).replaceAll("?");
    copy.accept(safe);
    stream.println(safe);
    stream.flush();
  }
}
