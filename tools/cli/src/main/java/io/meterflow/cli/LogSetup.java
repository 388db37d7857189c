package io.meterflow.cli;

import java.net.URI;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.RollingFileAppender;
import org.apache.logging.log4j.core.appender.rolling.DefaultRolloverStrategy;
import org.apache.logging.log4j.core.appender.rolling.SizeBasedTriggeringPolicy;
import org.apache.logging.log4j.core.config.AbstractConfiguration;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.logging.log4j.core.selector.BasicContextSelector;
import org.jspecify.annotations.Nullable;

/**
 * Sends the log to a file, so that the terminal shows only results and warnings. bin/meterflow
 * names this class and that file to Log4j, which starts sooner from code than from a file of
 * settings.
 */
public final class LogSetup extends BasicContextSelector {
  /** A thread waits while another starts the log. Log4j alone would drop that thread's lines. */
  @Override
  public synchronized LoggerContext getContext(String caller, ClassLoader loader, boolean current) {
    LoggerContext context = super.getContext(caller, loader, current);
    if (context.isInitialized()) {
      if (System.getProperty("log4j2.configurationFile") == null) {
        Configuration toFile = toFile(context);
        // Otherwise Log4j asks the name server, which may be slow.
        toFile.getProperties().put("hostName", "localhost");
        context.start(toFile);
      } else {
        context.start();
      }
    }
    return context;
  }

  @Override
  public LoggerContext getContext(
      String caller, ClassLoader loader, boolean current, @Nullable URI settings) {
    return getContext(caller, loader, current);
  }

  private static Configuration toFile(LoggerContext context) {
    return new AbstractConfiguration(context, ConfigurationSource.NULL_SOURCE) {
      @Override
      protected void doConfigure() {

        getRootLogger().setLevel(Level.INFO);
        Appender file = file(this);
        // A log that cannot be opened must not stop the command. Log4j has told the user.
        if (file != null) {
          addAppender(file);
          getRootLogger().addAppender(file, null, null);
        }
      }
    };
  }

  private static @Nullable Appender file(Configuration configuration) {
    String log = System.getProperty("meterflow.log");
    String process = System.getProperty("meterflow.internal.pid", "-");
    return RollingFileAppender.newBuilder()
        .setName("file")
        .setConfiguration(configuration)
        .setFileName(log)
        .setFilePattern(log.replace("%", "%%") + ".%i")
        .setPolicy(SizeBasedTriggeringPolicy.createPolicy("20MB"))
        .setStrategy(
            DefaultRolloverStrategy.newBuilder()
                .setConfig(configuration)
                .setFileIndex("min")
                .setMax("3")
                .build())
        .setLayout(
            PatternLayout.newBuilder()
                .setConfiguration(configuration)
                .setPattern("%d{DEFAULT} " + process + " %-5p %c{1}: %m%n")
                .build())
        .build();
  }
}
