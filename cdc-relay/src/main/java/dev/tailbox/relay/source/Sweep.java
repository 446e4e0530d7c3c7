package dev.tailbox.relay.source;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.outbox.OutboxRow;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds rows that the binlog never showed. It reads owed ids, commits a heartbeat and waits until that is
 * checkpointed: by then every row that the stream showed has left the table, so what is still there was hidden.
 */
public final class Sweep {
    private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(1);

    private final Duration interval;
    private final Supplier<Backlog> backlogs;
    private final Progress progress;
    private final Window window;
    private final Meters meters;
    private volatile boolean requested = true;
    private Deadline finished = Deadline.in(LEAST_PAUSE.negated());
    private @Nullable Backlog backlog;
    private long awaitedBeat;
    private long found;
    private Deadline nextWarning = Deadline.now();

    /** What the sweep needs of the checkpoint. */
    public interface Progress {
        /** Commits a heartbeat and gives its number. */
        long beat();

        /** The newest heartbeat that has come back and been checkpointed; 0 before the first. */
        long checkpointedBeat();

        /** Whether the row is settled, and is only still in the table because it could not be removed. */
        boolean isLeftOver(OutboxRow row);
    }

    public Sweep(Duration interval, Supplier<Backlog> backlogs, Progress progress, Window window, Meters meters) {
        this.interval = interval;
        this.backlogs = backlogs;
        this.progress = progress;
        this.window = window;
        this.meters = meters;
    }

    /** Asks, from any thread, for a sweep ahead of its time. */
    public void request() {
        requested = true;
    }

    public boolean awaitsCheckpoint() {
        return progress.checkpointedBeat() < awaitedBeat;
    }

    /** Does one short step, and tells whether there was one to do. */
    public boolean step() {
        Backlog current = backlog;
        if (current == null) {
            return startIfDue();
        }
        if (current.isDone()) {
            finish();
        } else if (!current.hasIds()) {
            current.readIds();
            awaitedBeat = current.hasIds() ? progress.beat() : awaitedBeat;
        } else if (awaitsCheckpoint() || !window.hasRoom()) {
            return false;
        } else {
            send(current.readRows());
        }
        return true;
    }

    private boolean startIfDue() {
        Duration pause = requested ? LEAST_PAUSE : interval;
        // Until a heartbeat has come back, the table is full of rows that the stream is about to show.
        if (interval.isZero()
                || progress.checkpointedBeat() == 0
                || finished.age().compareTo(pause) < 0) {
            return false;
        }
        requested = false;
        backlog = backlogs.get();
        return true;
    }

    private void send(List<Delivery> owed) {
        List<Delivery> hidden = owed.stream()
                .filter(delivery -> !progress.isLeftOver(delivery.row()))
                .toList();
        window.add(hidden);
        meters.swept(hidden.size());
        found += hidden.size();
    }

    private void finish() {
        if (found > 0 && nextWarning.hasPassed()) {
            LOG.warn(
                    "The sweep sent {} rows that the binlog did not show; they may have arrived out of order."
                            + " Look for a writer with sql_log_bin=0 or a binlog_format other than ROW.",
                    found);
            found = 0;
            nextWarning = Deadline.in(Duration.ofMinutes(1));
        }
        backlog = null;
        finished = Deadline.now();
    }
}
