package dev.tailbox.bench.services.job;

/**
 * The orders of one window.
 *
 * @param firstId the ids count up from it
 * @param accounts how many rows the effects are spread over
 * @param perSecond the pace, or {@link #FLAT_OUT}
 */
public record Load(long firstId, int accounts, int perSecond, int seconds) {
    /** Each caller places its next order as soon as it has an answer. */
    public static final int FLAT_OUT = 0;

    public static final int CALLERS = 16;

    private static final int STRIDE = 7_919;

    /** A prime stride puts neighbouring orders on distant rows. */
    Order order(long number) {
        return new Order(firstId + number, (int) (number * STRIDE % accounts));
    }
}
