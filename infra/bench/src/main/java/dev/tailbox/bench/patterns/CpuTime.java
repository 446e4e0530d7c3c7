package dev.tailbox.bench.patterns;

import static dev.tailbox.stack.StackException.attempt;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The machine's clock ticks since boot, and those of them in which its hypervisor ran someone else. */
record CpuTime(long all, long stolen) {
    private static final Path STAT = Path.of("/proc/stat");

    static CpuTime now() {
        return parse(attempt("read " + STAT, () -> Files.readAllLines(STAT)).get(0));
    }

    /** Steal is the eighth count. The two after it, for guests, are already part of the first two. */
    static CpuTime parse(String line) {
        long[] ticks =
                Arrays.stream(line.split(" +"), 1, 9).mapToLong(Long::parseLong).toArray();
        return new CpuTime(Arrays.stream(ticks).sum(), ticks[7]);
    }

    double percentStolenSince(CpuTime before) {
        return Math.rint(100.0 * (stolen - before.stolen) / (all - before.all));
    }
}
