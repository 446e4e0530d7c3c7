package dev.tailbox.relay.flow;

import java.time.Duration;

/** A moment on the monotonic clock. */
public record Deadline(long nanoTime) implements Comparable<Deadline> {

    public static Deadline in(Duration wait) {
        return new Deadline(System.nanoTime() + wait.toNanos());
    }

    public static Deadline now() {
        return in(Duration.ZERO);
    }

    public boolean hasPassed() {
        return System.nanoTime() - nanoTime >= 0;
    }

    /** How long ago it passed; negative until then. */
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    @Override
    public int compareTo(Deadline other) {
        return Long.signum(nanoTime - other.nanoTime);
    }
}
