package dev.tailbox.bench.patterns;

import java.util.List;
import java.util.Set;

/**
 * What a run is to do. The window and the warm-up are in seconds.
 *
 * @param sync whether the broker or coordinator syncs to disk before it answers, as MySQL does
 * @param flags for every JVM
 */
public record Plan(
        Set<Pattern> patterns,
        Set<Scene> scenes,
        int repeats,
        int spareWindows,
        int faultRepeats,
        int window,
        int warmUp,
        boolean sync,
        List<String> flags) {

    /** In seconds. A load is one HTTP call, which must end within that client's minute. */
    public static final int LONGEST_LOAD = 30;

    static final int ACCOUNTS = 10_000;

    /** Orders a second that every pattern can keep up with. */
    static final int PACE = 50;

    static final int OUTAGE_SECONDS = 20;

    /** A fault has no spares: most of its time is a timer. */
    Repeats repeatsOf(Scene scene) {
        return scene == Scene.KILL || scene == Scene.OUTAGE
                ? new Repeats(faultRepeats, 0)
                : new Repeats(repeats, spareWindows);
    }
}
