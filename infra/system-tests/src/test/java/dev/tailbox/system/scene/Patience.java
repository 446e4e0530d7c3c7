package dev.tailbox.system.scene;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long the tests wait, and how much they write. */
public final class Patience {
    private static final boolean FULL_SIZE = Boolean.getBoolean("tailbox.tests.full-size");

    private Patience() {}

    /** Long enough for a busy machine: it tells "never" from "soon", and says nothing about speed. */
    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofSeconds(FULL_SIZE ? 600 : 90));
    }

    public static int size(int usual, int full) {
        return FULL_SIZE ? full : usual;
    }
}
