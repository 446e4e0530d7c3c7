package dev.tailbox.bench.patterns;

import static dev.tailbox.stack.StackException.attempt;
import static java.util.stream.Collectors.joining;

import dev.tailbox.bench.report.Spread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A table in Markdown for each scene, written anew after each measurement. */
public final class Report {
    public static final String PAGE = "patterns.md";

    private final Path file;
    private final Map<Scene, Map<Pattern, List<Map<Figure, Double>>>> scenes = new EnumMap<>(Scene.class);
    private final List<String> failures = new ArrayList<>();
    private String conditions = "";

    Report(Path folder) {
        file = folder.resolve(PAGE);
    }

    void describe(Plan plan, String machine) {
        conditions = """
                Measured on %s. Brokers and coordinators answer %s they sync to disk.
                JVM flags: `%s`. Each pattern is warmed up for %d s, and a load's window is %d s.
                A cell is the median of the runs, with the least and the greatest value in brackets.
                """.formatted(
                        machine,
                        plan.sync() ? "after" : "before",
                        String.join(" ", plan.flags()),
                        plan.warmUp(),
                        plan.window());
    }

    void add(Scene scene, Pattern pattern, Map<Figure, Double> figures) {
        scenes.computeIfAbsent(scene, key -> new EnumMap<>(Pattern.class))
                .computeIfAbsent(pattern, key -> new ArrayList<>())
                .add(figures);
        save();
    }

    void fail(Pattern pattern, String reason) {
        failures.add("\n**Failed:** %s: %s\n".formatted(pattern.title(), reason));
        save();
    }

    boolean hasFailures() {
        return !failures.isEmpty();
    }

    String text() {
        var page = new StringBuilder(conditions).append(String.join("", failures));
        scenes.forEach((scene, rows) ->
                page.append("\n### ").append(scene.title()).append("\n\n").append(table(rows)));
        return page.toString();
    }

    static String line(Map<Figure, Double> figures) {
        return figures.entrySet().stream()
                .map(figure -> figure.getKey().title() + " " + Spread.format(figure.getValue()))
                .collect(joining("; "));
    }

    private static String table(Map<Pattern, List<Map<Figure, Double>>> rows) {
        List<Figure> columns = rows.values().stream()
                .flatMap(runs -> runs.get(0).keySet().stream())
                .distinct()
                .sorted()
                .toList();
        var table = new StringBuilder(row("pattern | runs", columns.stream().map(Figure::title)));
        table.append("|---|").append("--:|".repeat(columns.size() + 1)).append('\n');
        rows.forEach((pattern, runs) -> table.append(
                row(pattern.title() + " | " + runs.size(), columns.stream().map(column -> cell(runs, column)))));
        return table.toString();
    }

    private static String cell(List<Map<Figure, Double>> runs, Figure column) {
        double[] values = runs.stream()
                .mapToDouble(run -> Objects.requireNonNull(run.get(column)))
                .toArray();
        return Spread.of(values).orElseThrow().toString();
    }

    private static String row(String start, Stream<String> cells) {
        return cells.collect(joining(" | ", "| " + start + " | ", " |\n"));
    }

    private void save() {
        attempt("write " + file, () -> Files.writeString(file, text()));
    }
}
