package dev.tailbox.bench.workload;

import dev.tailbox.bench.contender.Contender;
import java.time.Duration;
import java.util.List;

/**
 * The size of a run.
 *
 * @param rows of the plain backlog; the other backlogs follow from it
 * @param window how long each latency, and the idle cost, is measured
 * @param flags of every measured JVM
 */
public record Plan(List<Contender> contenders, int repeats, int rows, Duration window, List<String> flags) {
    /** With its other columns a row has about 300 bytes. */
    static final int PAYLOAD_BYTES = 256;
}
