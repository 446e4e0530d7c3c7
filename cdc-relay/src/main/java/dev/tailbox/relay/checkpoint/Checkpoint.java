package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Entry;
import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.lease.Heartbeat;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.mysql.ServerClock;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.parking.ParkedRows;
import dev.tailbox.relay.parking.Retries;
import dev.tailbox.relay.source.Sweep;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cleanup job: takes what is settled from the window and makes it final in MySQL. The term's thread owns it. */
public final class Checkpoint implements Retries.Checkpoints, Sweep.Progress {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    /** Keeps the transaction short under load. */
    private static final int MOST_ROWS = 5_000;

    private final Session session;
    private final Window window;
    private final Tables tables;
    private final Runnable renewLease;
    private final ServerClock clock;
    private final Meters meters;
    private final Map<OutboxTable, Cleanup> cleanups = new LinkedHashMap<>();
    private Consumer<List<Delivery>> onParked = parked -> {};
    private Settled settled = new Settled();
    private Deadline due = Deadline.now();
    private long checkpointed;
    private long checkpointedBeat;
    private @Nullable Mark newest;

    /** What a checkpoint writes to. */
    public record Tables(
            List<OutboxTable> outboxes, ParkedRows parked, Archive archive, Positions positions, Heartbeat heartbeat) {}

    /** {@code renewLease} throws if the lease is lost */
    public Checkpoint(
            Session session, Window window, Tables tables, Runnable renewLease, ServerClock clock, Meters meters) {
        this.session = session;
        this.window = window;
        this.tables = tables;
        this.renewLease = renewLease;
        this.clock = clock;
        this.meters = meters;
        tables.outboxes().forEach(table -> cleanups.put(table, new Cleanup(session, table)));
    }

    public void onParked(Consumer<List<Delivery>> listener) {
        onParked = listener;
    }

    /** Takes what has been settled since the last call, and tells whether there was anything. */
    public boolean collect() {
        List<Entry> entries = window.takeSettled(MOST_ROWS - settled.rows());
        entries.forEach(settled::add);
        newest = settled.mark() == null ? newest : settled.mark();
        return !entries.isEmpty();
    }

    /** About once a second while rows flow, and sooner under load. A position alone waits for the next heartbeat. */
    public boolean isDue(long windowCapacity) {
        return settled.rows() >= MOST_ROWS
                || settled.weight() >= windowCapacity / 4
                || (settled.rows() > 0 && due.hasPassed());
    }

    /** Whether a heartbeat has come back that is not yet checkpointed. */
    public boolean holdsNewBeat() {
        return newest != null && newest.beat() > checkpointedBeat;
    }

    private void commit(Runnable alsoWrite) {
        Settled batch = settled;
        Mark mark = batch.mark();
        meters.checkpoint(() -> session.inTransaction(() -> {
            // First, so that a relay that has lost the lease deletes nothing.
            renewLease.run();
            tables.parked().add(batch.refused());
            cleanUp(batch.delivered(), batch.refused());
            if (mark != null) {
                tables.positions().save(mark.position());
            }
            alsoWrite.run();
        }));
        window.release(batch.weight());
        settled = new Settled();
        due = Deadline.in(INTERVAL);
        checkpointed = Math.max(checkpointed, batch.lastSequence());
        checkpointedBeat = mark == null ? checkpointedBeat : mark.beat();
        onParked.accept(batch.refused());
        count(batch.delivered());
    }

    private void cleanUp(List<Delivery> delivered, List<Delivery> parked) {
        tables.archive().add(delivered);
        cleanups.forEach((table, cleanup) -> meters.cleaned(cleanup.remove(
                Stream.concat(delivered.stream(), table.keepsParkedRows() ? Stream.empty() : parked.stream())
                        .map(Delivery::row)
                        .filter(row -> row.table().equals(table))
                        .toList())));
        meters.locked(cleanups.values().stream().mapToInt(Cleanup::leftOver).sum());
    }

    private void count(List<Delivery> delivered) {
        for (Delivery delivery : delivered) {
            meters.published(Objects.requireNonNull(delivery.row().topic()));
            if (delivery.commitMicros() != 0) {
                long acknowledged = Objects.requireNonNull(delivery.receipt()).nanoTime();
                meters.deliveryTook(clock.microsAt(acknowledged) - delivery.commitMicros());
            }
        }
    }

    @Override
    public void checkpointNow() {
        collect();
        commit(() -> {});
    }

    @Override
    public long beat() {
        commit(tables.heartbeat()::write);
        return tables.heartbeat().last();
    }

    @Override
    public void retried(List<Delivery> delivered, Runnable unpark) {
        session.inTransaction(() -> {
            renewLease.run();
            unpark.run();
            cleanUp(delivered, List.of());
        });
        count(delivered);
    }

    @Override
    public long checkpointed() {
        return checkpointed;
    }

    @Override
    public long checkpointedBeat() {
        return checkpointedBeat;
    }

    @Override
    public boolean isLeftOver(OutboxRow row) {
        return Objects.requireNonNull(cleanups.get(row.table())).isLeftOver(row);
    }

    /** What stands in the way of the cleanup, for health. */
    public List<String> warnings() {
        return cleanups.values().stream()
                .flatMap(cleanup -> cleanup.warning().stream())
                .toList();
    }

    /** The newest settled position, for health. */
    public @Nullable Mark newest() {
        return newest;
    }
}
