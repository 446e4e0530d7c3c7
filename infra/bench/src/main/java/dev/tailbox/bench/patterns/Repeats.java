package dev.tailbox.bench.patterns;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Measures again while the machine is disturbed. The stolen CPU alone decides what counts, never the result. */
record Repeats(int wanted, int spare) {
    private static final int QUIET_PERCENT = 10;

    /** If the spares run out, the least disturbed count. */
    List<Map<Figure, Double>> quietest(Supplier<Map<Figure, Double>> measurement) {
        var runs = new ArrayList<Map<Figure, Double>>();
        while (runs.size() < wanted + spare
                && runs.stream().filter(run -> stolen(run) <= QUIET_PERCENT).count() < wanted) {
            runs.add(measurement.get());
        }
        return runs.stream()
                .sorted(Comparator.comparingDouble(Repeats::stolen))
                .limit(wanted)
                .toList();
    }

    private static double stolen(Map<Figure, Double> run) {
        return Objects.requireNonNull(run.get(Figure.STOLEN));
    }
}
