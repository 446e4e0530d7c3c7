package dev.tailbox.relay.binlog;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.mysql.ServerClock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes what the binlog thread has read into the window. Once stopped it passes nothing, so no mark skips a gap. */
final class HandOff {
    private static final long BATCH_BYTES = 1 << 20;

    private final Window window;
    private final Ending ending;
    private final ServerClock clock;
    private final List<Delivery> batch = new ArrayList<>();
    private long batchBytes;
    private @Nullable Mark mark;
    private volatile boolean stopped;
    private volatile @Nullable Deadline listeningSince = Deadline.now();
    private volatile long delayMicros;
    private volatile long returnedBeat;

    HandOff(Window window, Ending ending, ServerClock clock) {
        this.window = window;
        this.ending = ending;
        this.clock = clock;
    }

    void add(Delivery delivery) {
        batch.add(delivery);
        batchBytes += delivery.weight();
        if (batchBytes >= BATCH_BYTES) {
            flush();
        }
    }

    /** Only the newest mark of a batch is kept. It goes in behind all the batch's rows, which is never too early. */
    void add(Mark newest) {
        mark = newest;
    }

    /** Hands the batch over, then waits for room. That wait is a backlog, not the binlog's silence. */
    void flush() {
        pass();
        listeningSince = null;
        try {
            window.awaitRoom();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stop(Reason.binlogFailed("The binlog thread was interrupted."));
        }
        heard();
    }

    /** For the binlog thread: what it read before the trouble is good. */
    void flushAndStop(Reason reason) {
        pass();
        stop(reason);
    }

    private void pass() {
        Mark last = mark;
        if (!stopped) {
            window.add(batch);
            if (last != null) {
                window.add(last);
                delayMicros = clock.nowMicros() - last.position().commitMicros();
                returnedBeat = last.beat();
            }
        }
        batch.clear();
        batchBytes = 0;
        mark = null;
    }

    void stop(Reason reason) {
        if (!stopped) {
            stopped = true;
            ending.end(reason);
        }
    }

    /** Stops without ending the term, which has a reason of its own. */
    void close() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    void heard() {
        listeningSince = Deadline.now();
    }

    Duration silence() {
        Deadline since = listeningSince;
        return since == null ? Duration.ZERO : since.age();
    }

    Duration delay() {
        return Duration.of(Math.max(0, delayMicros), ChronoUnit.MICROS);
    }

    long returnedBeat() {
        return returnedBeat;
    }
}
