package dev.tailbox.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The repeats of one figure. */
public record Spread(double median, double least, double most, int repeats) {

    public static Optional<Spread> of(double... values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        int count = sorted.length;
        return count == 0
                ? Optional.empty()
                : Optional.of(new Spread(
                        (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1], count));
    }

    /** To three digits, which is more than a shared machine can repeat. */
    public static String format(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    @Override
    public String toString() {
        return least == most ? format(median) : "%s (%s–%s)".formatted(format(median), format(least), format(most));
    }
}
