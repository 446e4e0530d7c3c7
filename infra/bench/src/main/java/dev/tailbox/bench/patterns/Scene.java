package dev.tailbox.bench.patterns;

import java.util.Locale;

/** The three loads and the two faults. The kill is last, because it leaves a cold writer. */
public enum Scene {
    SPREAD("Flat out, on spread-out rows"),
    HOT("Flat out, on one hot row"),
    STEADY("At %d orders a second, on spread-out rows".formatted(Plan.PACE)),
    OUTAGE("The broker or coordinator is down for %d s".formatted(Plan.OUTAGE_SECONDS)),
    KILL("The writer is killed just after its commit");

    private final String title;

    Scene(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
