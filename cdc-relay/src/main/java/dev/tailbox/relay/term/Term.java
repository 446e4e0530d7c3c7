package dev.tailbox.relay.term;

import dev.tailbox.relay.binlog.BinlogStream;
import dev.tailbox.relay.binlog.Capture;
import dev.tailbox.relay.checkpoint.Archive;
import dev.tailbox.relay.checkpoint.Checkpoint;
import dev.tailbox.relay.checkpoint.Positions;
import dev.tailbox.relay.flow.BlockedKeys;
import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Position;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.lease.Heartbeat;
import dev.tailbox.relay.mysql.BinlogEnd;
import dev.tailbox.relay.mysql.ServerClock;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.TableName;
import dev.tailbox.relay.parking.ParkedRows;
import dev.tailbox.relay.parking.Retries;
import dev.tailbox.relay.publish.Publisher;
import dev.tailbox.relay.settings.RelaySettings;
import dev.tailbox.relay.source.Backlog;
import dev.tailbox.relay.source.Sweep;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of being the active relay. Rows flow from the binlog's thread through the window to the publisher's
 * thread. This one does all the SQL, in short steps, and never waits for Kafka.
 */
final class Term implements AutoCloseable {
    private static final Duration HURRIED = Duration.ofMillis(5);
    private static final Duration IDLE = Duration.ofMillis(250);
    private static final Duration LAST_ACKNOWLEDGEMENTS = Duration.ofMillis(1_500);

    private final Surroundings surroundings;
    private final RelaySettings settings;
    private final Seat seat;
    private final Session session;
    private final Ending ending;
    private final List<OutboxTable> served;
    private final ServerClock clock = new ServerClock();
    private final Window window;
    private final Positions positions;
    private final Archive archive;
    private final Checkpoint checkpoint;
    private final Retries retries;
    private final Sweep sweep;
    private final Watchdog watchdog;
    private final Publisher publisher;
    private @Nullable Backlog catchUp;
    private @Nullable BinlogStream stream;
    private boolean streaming;
    private Deadline nextBeat = Deadline.now();

    Term(Surroundings surroundings, Seat seat, Ending ending) {
        this.surroundings = surroundings;
        this.seat = seat;
        this.ending = ending;
        settings = surroundings.settings();
        session = seat.session();
        served = seat.served();
        window = new Window(settings.maxInFlight().toBytes(), ending::wake);
        positions = new Positions(session, served);
        archive = new Archive(session, served, settings.archiveRetention());
        var blocked = new BlockedKeys();
        var parked = new ParkedRows(session, settings.retryCap());
        var heartbeat =
                new Heartbeat(session, served.get(0).leaseName(), seat.lease().owner());
        var tables = new Checkpoint.Tables(served, parked, archive, positions, heartbeat);
        checkpoint = new Checkpoint(session, window, tables, this::renewLease, clock, surroundings.meters());
        retries = new Retries(
                new Retries.Context(
                        parked, blocked, checkpoint, own -> publish(own, new BlockedKeys(), "tailbox-retry")),
                session,
                served,
                maxBytes());
        checkpoint.onParked(retries::parked);
        sweep = new Sweep(settings.sweepInterval(), this::backlog, checkpoint, window, surroundings.meters());
        watchdog = new Watchdog(surroundings, seat, ending, window, clock, heartbeat, retries);
        publisher = publish(window, blocked, "tailbox-publisher");
    }

    /** Resumes from the saved position, or prepares a catch-up. */
    void begin(@Nullable CatchUpCause untrusted) {
        surroundings.meters().termStarted();
        clock.synchronise(session);
        Positions.Start start = untrusted == null ? positions.start() : new Positions.CatchUp(untrusted);
        Position from;
        if (start instanceof Positions.CatchUp fromTable) {
            surroundings
                    .state()
                    .note("Catching up from the table, because "
                            + fromTable.cause().description() + ".");
            surroundings.meters().catchUps(fromTable.cause()).increment();
            session.inTransaction(() -> {
                renewLease();
                positions.forget();
            });
            BinlogEnd end = BinlogEnd.of(session);
            from = Position.fresh(end.file(), end.offset());
            // The binlog is written before a commit becomes visible. Once this one is, all before the position are.
            checkpoint.beat();
            catchUp = backlog();
        } else {
            from = ((Positions.Resume) start).position();
        }
        // From here on the stream shows any DDL; what came earlier shows now.
        watchdog.requireSameTables();
        long serverId = session.sql("SELECT @@server_id").query(Long.class).single();
        var heartbeats = new TableName(session.schema(), Heartbeat.TABLE);
        var capture = new Capture(
                seat.endpoint(),
                serverId,
                from,
                served,
                heartbeats,
                seat.lease().owner(),
                maxBytes());
        stream = new BinlogStream(capture, window, ending, clock, surroundings.meters(), sweep::request);
    }

    void run() throws InterruptedException {
        BinlogStream binlog = Objects.requireNonNull(stream);
        while (!ending.hasEnded()) {
            boolean busy = checkpointIfDue();
            busy |= read(binlog);
            busy |= retries.step();
            busy |= archive.prune();
            watchdog.watch(streaming ? binlog : null, checkpoint.newest());
            if (!busy) {
                ending.pause(isHurried() ? HURRIED : IDLE);
            }
        }
        if (Objects.requireNonNull(ending.reason()).kind() == Reason.Kind.PLANNED) {
            binlog.close();
            finish();
        }
    }

    private boolean checkpointIfDue() {
        if (checkpoint.collect()) {
            watchdog.progressed();
        }
        if (nextBeat.hasPassed()) {
            nextBeat = Deadline.in(settings.heartbeatInterval());
            checkpoint.beat();
            watchdog.review(checkpoint.warnings());
        } else if (checkpoint.isDue(settings.maxInFlight().toBytes()) || (awaitsBeat() && checkpoint.holdsNewBeat())) {
            checkpoint.checkpointNow();
        } else {
            return false;
        }
        return true;
    }

    /** The catch-up's rows enter the window before the stream's first mark, so no position is saved ahead of them. */
    private boolean read(BinlogStream binlog) {
        Backlog backlog = catchUp;
        if (backlog != null && !backlog.isDone()) {
            if (!window.hasRoom()) {
                return false;
            }
            window.add(backlog.next());
            return true;
        }
        if (!streaming) {
            streaming = true;
            binlog.start();
        }
        return sweep.step();
    }

    private boolean awaitsBeat() {
        return checkpoint.checkpointedBeat() == 0 || sweep.awaitsCheckpoint();
    }

    private boolean isHurried() {
        return awaitsBeat() || window.isLoaded() || retries.isRunning();
    }

    /** Spares the next term the duplicates, and a standby the wait. */
    private void finish() throws InterruptedException {
        Deadline patience = Deadline.in(LAST_ACKNOWLEDGEMENTS);
        while (!window.isEmpty() && !patience.hasPassed()) {
            checkpoint.collect();
            if (checkpoint.isDue(settings.maxInFlight().toBytes())) {
                checkpoint.checkpointNow();
            } else {
                ending.pause(HURRIED);
            }
        }
        publisher.close();
        checkpoint.checkpointNow();
        seat.lease().giveUp();
    }

    boolean movedPosition() {
        return checkpoint.newest() != null;
    }

    private void renewLease() {
        seat.lease()
                .renew(name -> served.stream()
                        .filter(table -> table.leaseName().equals(name))
                        .mapToLong(retries::count)
                        .sum());
    }

    private Publisher publish(Window rows, BlockedKeys blocked, String thread) {
        var started = new Publisher(surroundings.kafka(), rows, blocked, ending, seat.lease()::isValid);
        started.start(thread);
        return started;
    }

    private Backlog backlog() {
        return new Backlog(session, served, maxBytes());
    }

    private long maxBytes() {
        return surroundings.kafka().maxBytes();
    }

    /** Stops reading, closes the producers without flushing, and forgets what is in memory. */
    @Override
    public void close() {
        publisher.close();
        retries.close();
        if (stream != null) {
            stream.close();
        }
    }
}
