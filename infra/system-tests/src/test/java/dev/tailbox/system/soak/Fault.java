package dev.tailbox.system.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One step of a run.
 *
 * @param share how much of the step's rows is committed before the fault strikes
 * @param overlaps whether the next fault follows without waiting for delivery to recover
 */
record Fault(Kind kind, double share, boolean overlaps) {
    enum Kind {
        KILL_RELAY,
        FREEZE_RELAY,
        KILL_MYSQL,
        KILL_KAFKA,
        CUT_CONNECTIONS,
        SILENCE_CONNECTIONS,
        PURGE_BINLOGS,
        ALTER_TABLE
    }

    /** Deals from shuffled decks of all the kinds, so that even a short run meets each. */
    static List<Fault> schedule(int count, long seed) {
        var random = new Random(seed);
        var schedule = new ArrayList<Fault>();
        while (schedule.size() < count) {
            var deck = new ArrayList<>(List.of(Kind.values()));
            Collections.shuffle(deck, random);
            deck.forEach(kind -> schedule.add(new Fault(kind, random.nextDouble(0.1, 0.6), random.nextInt(4) == 0)));
        }
        return schedule.subList(0, count);
    }

    @Override
    public String toString() {
        return kind + (overlaps ? "+" : "");
    }
}
