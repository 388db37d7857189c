package io.meterflow.ftpgateway.files;

import java.util.Optional;
import org.apache.ftpserver.command.Command;
import org.apache.ftpserver.command.CommandFactory;
import org.apache.ftpserver.command.CommandFactoryFactory;
import org.apache.ftpserver.command.impl.MKD;
import org.apache.ftpserver.command.impl.REST;
import org.apache.ftpserver.command.impl.RETR;
import org.apache.ftpserver.command.impl.RNTO;
import org.apache.ftpserver.ftplet.DataType;
import org.apache.ftpserver.ftplet.DefaultFtpReply;

/** The server's commands, with transfers that cannot corrupt a file. */
public final class Transfers {
  static final String NO_RESUME =
      "Uploads cannot be resumed or appended. Send the whole file with STOR.";

  /** The server forgets its own offset at the next command, even if that is PASV. */
  private static final String OFFSET = "meterflow.offset";

  private Transfers() {}

  public static CommandFactory commands() {
    Command restart = new REST();
    Command refusal =
        transfer(
            (session, context, request) -> {
              session.resetState();
              session.getDataConnection().closeDataConnection();
              session.write(new DefaultFtpReply(502, NO_RESUME));
            });
    CommandFactoryFactory commands = new CommandFactoryFactory();
    commands.addCommand(
        "REST",
        (session, context, request) -> {
          restart.execute(session, context, request);
          session.setAttribute(OFFSET, session.getFileOffset());
        });
    commands.addCommand("STOR", transfer(naming(553, new StoreCommand())));
    commands.addCommand("RNTO", naming(553, new RNTO()));
    commands.addCommand("MKD", naming(550, new MKD()));
    commands.addCommand("RETR", transfer(new RETR()));
    commands.addCommand("APPE", refusal);
    commands.addCommand("STOU", refusal);
    commands.addCommand("HDFSCHKSM", new Checksum());
    return commands.createCommandFactory();
  }

  /**
   * Bytes are never translated: Windows' own client starts in ASCII mode, which would ruin an
   * archive.
   */
  private static Command transfer(Command command) {
    return (session, context, request) -> {
      session.setDataType(DataType.BINARY);
      session.setFileOffset(session.removeAttribute(OFFSET) instanceof Long offset ? offset : 0);
      command.execute(session, context, request);
    };
  }

  /** A command that gives a new name. It answers one that HDFS would refuse with the cause. */
  private static Command naming(int refusal, Command command) {
    return (session, context, request) -> {
      Optional<String> objection =
          Optional.ofNullable(request.getArgument()).flatMap(HomeView::objectionTo);
      if (objection.isEmpty()) {
        command.execute(session, context, request);
        return;
      }
      session.resetState();
      session.getDataConnection().closeDataConnection();
      session.write(new DefaultFtpReply(refusal, objection.get()));
    };
  }
}
