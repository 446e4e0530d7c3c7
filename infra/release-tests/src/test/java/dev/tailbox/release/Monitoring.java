package dev.tailbox.release;

import dev.tailbox.stack.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The files in infra/monitoring. */
final class Monitoring {
    static final Path FOLDER = Settings.root().resolve("infra/monitoring");

    private Monitoring() {}

    static String read(String file) throws IOException {
        return Files.readString(FOLDER.resolve(file));
    }

    /** The pattern's first group, once for each different value. */
    static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    static Run promtool(String command, String file) throws Exception {
        return Run.in(FOLDER, FOLDER.resolve("promtool").toString(), command, "rules", file);
    }
}
