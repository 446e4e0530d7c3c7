package dev.tailbox.relay.cli;

import dev.tailbox.relay.mysql.PlainSql;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Everything that the jar does besides relaying. */
public record Commands(PrintStream out, PrintStream err) {
    private static final int MISUSE = 2;
    private static final Set<String> HELP = Set.of("--help", "-h", "help");
    private static final Set<String> VERSION = Set.of("--version", "-v", "version");
    private static final String USAGE = """
            Delivers outbox rows from MySQL to Kafka by reading the binlog.

            Usage: java -jar cdc-relay.jar [command] [--setting=value ...]

            Commands:
              (none)             Run the relay.
              doctor             Check MySQL, the outboxes and Kafka, and change nothing.
              sql [user[@host]]  Print the SQL for the relay's own tables, and the user's grants on them.
              --help, --version

            Settings:
              --spring.datasource.url=jdbc:mysql://127.0.0.1:3306/shop   (required)
              --spring.datasource.username=relay
              --spring.datasource.password=...
              --spring.kafka.bootstrap-servers=127.0.0.1:9092
              --server.port=8081
              --spring.security.user.name=operator                       (the console's login)
              --spring.security.user.password=...
              --tailbox.relay.outboxes.<name>.table=outbox_message

            A setting can also come from ./application.yml, from a variable such as SPRING_DATASOURCE_URL,
            or from a folder of secrets: --spring.config.import=configtree:/run/secrets/

            Exit status: 0 if all is well, 1 for a problem, 2 for a wrong command line.""";

    /** Whether the arguments ask for the relay itself. */
    public static boolean areOnlySettings(String... arguments) {
        return Arrays.stream(arguments).allMatch(argument -> argument.isBlank() || isSetting(argument));
    }

    /** Gives the exit status. */
    public int run(String... arguments) {
        var words = new ArrayList<String>();
        for (int i = 0; i < arguments.length; i++) {
            if (HELP.contains(tidy(arguments[i]))) {
                out.println(USAGE);
                return 0;
            }
            if (arguments[i].isBlank() || isSetting(arguments[i])) {
                continue;
            }
            if (i > 0 && lacksValue(arguments[i - 1]) && !isCommand(arguments[i])) {
                // The stray word is not repeated: it may be a password.
                return misuse("Join %1$s and its value with =, as in %1$s=value.".formatted(arguments[i - 1]));
            }
            words.add(arguments[i].strip());
        }
        return run(words, arguments);
    }

    private int run(List<String> words, String[] arguments) {
        String command = words.isEmpty() ? "" : tidy(words.get(0));
        if (!isCommand(command)) {
            return misuse(
                    command.matches("[-a-z]+") && tidy(arguments[0]).equals(command)
                            ? "There is no command '%s'. The commands are doctor and sql.".formatted(command)
                            : "An argument is neither a command nor a setting. A setting is --name=value,"
                                    + " in quotes if it holds a space.");
        }
        if (words.size() > (command.equals("sql") ? 2 : 1)) {
            return misuse("Too many arguments for " + command + ". A setting is --name=value.");
        }
        if (command.equals("doctor")) {
            return DoctorCommand.run(arguments, out);
        }
        if (command.equals("sql")) {
            out.print(PlainSql.tables() + (words.size() == 2 ? PlainSql.grants(words.get(1)) : ""));
        } else {
            String version = Commands.class.getPackage().getImplementationVersion();
            out.println("cdc-relay " + Objects.requireNonNullElse(version, "(not run from its jar)"));
        }
        return 0;
    }

    private int misuse(String message) {
        err.println(message + " See --help.");
        return MISUSE;
    }

    private static boolean isSetting(String argument) {
        return argument.startsWith("--") && !HELP.contains(tidy(argument)) && !isCommand(argument);
    }

    private static boolean lacksValue(String argument) {
        return isSetting(argument) && !argument.contains("=");
    }

    private static boolean isCommand(String argument) {
        String word = tidy(argument);
        return word.equals("doctor") || word.equals("sql") || VERSION.contains(word);
    }

    /** {@code --doctor} counts as the command: taken for a setting, it would start a relay that changes things. */
    private static String tidy(String argument) {
        String word = argument.strip().toLowerCase(Locale.ROOT);
        return word.equals("--doctor") || word.equals("--sql") ? word.substring(2) : word;
    }
}
