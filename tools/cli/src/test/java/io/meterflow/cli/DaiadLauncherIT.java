package io.meterflow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the launcher treats its child. DaiadIT runs Meterflow through it. */
class DaiadLauncherIT {
  @TempDir Path home;

  @Test
  void itIsBuiltForJava8() throws Exception {
    try (JarFile jar = new JarFile(DaiadScheduler.JAR.toFile());
        DataInputStream code =
            new DataInputStream(
                jar.getInputStream(jar.getEntry("io/meterflow/daiadlauncher/Launcher.class")))) {
      assertThat(code.readLong() & 0xffff).isEqualTo(52);
    }
  }

  @Test
  void argumentsStayTextAndHomeIsFoundAroundTheJar() throws Exception {
    DaiadScheduler.home(home, "printf '%s\\n' \"$JAVA_HOME\" \"$@\" >\"$0.out\"");
    Path jar =
        Files.copy(
            DaiadScheduler.JAR, Files.createDirectory(home.resolve("lib")).resolve("launcher.jar"));
    DaiadScheduler.launch(jar, "a.b=$(date) 'c'=*", "meterflow.java.home=/jdk 17");
    assertThat(Files.readAllLines(home.resolve("bin/meterflow.out")))
        .containsExactly("/jdk 17", "aggregate", "a.b=$(date) 'c'=*");
  }

  @Test
  void aWrongHomeIsNamed() {
    assertThatThrownBy(() -> DaiadScheduler.launch(DaiadScheduler.JAR, "meterflow.home=" + home))
        .hasMessageContainingAll(home.toString(), "METERFLOW_HOME");
  }

  @Test
  void anInterruptStopsTheChild() throws Exception {
    DaiadScheduler.home(home, "echo $$ >\"$0.new\"; mv \"$0.new\" \"$0.pid\"; exec sleep 600");
    FutureTask<Void> run =
        new FutureTask<>(
            () -> {
              DaiadScheduler.launch(DaiadScheduler.JAR, "meterflow.home=" + home);
              return null;
            });
    Thread scheduler = new Thread(run);
    scheduler.start();
    Path pid = home.resolve("bin/meterflow.pid");
    while (!Files.exists(pid) && !run.isDone()) {
      Thread.sleep(10);
    }
    scheduler.interrupt();
    assertThatThrownBy(run::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))).isEmpty();
  }
}
