package dev.tailbox.bench;

import static dev.tailbox.stack.StackException.attempt;

import dev.tailbox.bench.patterns.Report;
import dev.tailbox.bench.report.Results;
import dev.tailbox.stack.Settings;
import dev.tailbox.stack.StackException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "publish", description = "Put a run's results into docs/benchmark.md or docs/patterns.md.")
final class Publish implements Runnable {
    private static final String BEGIN = "<!-- results: begin -->";
    private static final String END = "<!-- results: end -->";

    @Parameters(paramLabel = "FOLDER", description = "The folder of the run.")
    Path folder = Path.of("");

    @Override
    public void run() {
        into(Settings.root().resolve("docs"), folder);
    }

    static void into(Path docs, Path run) {
        boolean patterns = Files.exists(run.resolve(Report.PAGE));
        String name = patterns ? Report.PAGE : Results.TABLE;
        Path page = docs.resolve(name);
        String table = attempt("read the results in " + run, () -> Files.readString(run.resolve(name)));
        String text = attempt("read " + page, () -> Files.readString(page));
        int begin = text.indexOf(BEGIN);
        int end = text.indexOf(END);
        if (begin < 0 || end < begin) {
            throw new StackException(
                    "%s has no place for the results. Add the lines %s and %s.".formatted(page, BEGIN, END));
        }
        attempt("write " + page, () -> {
            if (!patterns) {
                Files.copy(
                        run.resolve(Results.CHART), docs.resolve(Results.CHART), StandardCopyOption.REPLACE_EXISTING);
            }
            return Files.writeString(
                    page, text.substring(0, begin) + BEGIN + "\n\n" + table + "\n" + text.substring(end));
        });
    }
}
