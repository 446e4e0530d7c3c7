package dev.tailbox.relay.parking;

import dev.tailbox.relay.flow.BlockedKeys;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Refusal;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Lane;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.publish.Publisher;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which lane's parked rows are tried when, and counts them. It runs one {@link Pass} at a time. */
public final class Retries implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final int RESTORED_ROWS = 10_000;
    /** A lane that yields nothing, or a count of it, takes at most about a tenth of the time. */
    private static final int REST_FACTOR = 10;

    private final Context context;
    private final Map<String, ParkedQueue> queues = new HashMap<>();
    private final Map<Lane, Waiting> lanes = new HashMap<>();
    private @Nullable Running running;

    /** What retries need of the checkpoint. */
    public interface Checkpoints {
        /** The place in the window up to which refused rows have reached the parked table. */
        long checkpointed();

        void checkpointNow();

        /** Cleans up after delivered rows and runs {@code unpark}, in one transaction under the lease. */
        void retried(List<Delivery> delivered, Runnable unpark);
    }

    /** What every pass works with. {@code publishers} starts a publisher for a pass's own window. */
    public record Context(
            ParkedRows parked, BlockedKeys blocked, Checkpoints checkpoints, Function<Window, Publisher> publishers) {}

    private record Running(Waiting waiting, Pass pass, Deadline started) {}

    private static final class Waiting {
        private final Lane lane;
        private Deadline due = Deadline.in(FIRST_RETRY);
        private Deadline rested = Deadline.now();
        private boolean grew;
        private long rows;

        Waiting(Lane lane) {
            this.lane = lane;
        }

        Deadline start() {
            return due.compareTo(rested) > 0 ? due : rested;
        }
    }

    /** Blocks the keys of rows that earlier terms parked, so it must come before anything is published. */
    public Retries(Context context, Session session, List<OutboxTable> outboxes, long maxBytes) {
        this.context = context;
        for (OutboxTable table : outboxes) {
            var queue = new ParkedQueue(session, table, maxBytes);
            queues.put(table.label(), queue);
            for (Lane lane : queue.lanes()) {
                List<ParkedQueue.Place> places = queue.after(lane, 0, RESTORED_ROWS);
                Set<Long> keys = places.stream().map(ParkedQueue.Place::keyHash).collect(Collectors.toSet());
                context.blocked().restore(lane, keys, places.size() < RESTORED_ROWS);
                Waiting waiting = lanes.computeIfAbsent(lane, Waiting::new);
                waiting.rows = places.size() < RESTORED_ROWS ? places.size() : queue.count(lane);
                waiting.due = Deadline.now();
            }
        }
    }

    /** Takes note of rows that a checkpoint has just parked. */
    public void parked(List<Delivery> refused) {
        for (Delivery delivery : refused) {
            Refusal refusal = Objects.requireNonNull(delivery.refusal());
            Lane lane = delivery.row().lane();
            if (!lanes.containsKey(lane)) {
                // The topic here is a legal name or empty, so no writer's text reaches the log.
                LOG.warn(
                        "Parked row {} of {} for topic '{}'; tailbox_parked has the reason.",
                        delivery.row().id(),
                        lane.outbox(),
                        lane.topic());
            }
            Waiting waiting = lanes.computeIfAbsent(lane, Waiting::new);
            Deadline due = Deadline.in(refusal.wasTried() ? FIRST_RETRY : Duration.ZERO);
            waiting.due = due.compareTo(waiting.due) < 0 ? due : waiting.due;
            waiting.grew = true;
            waiting.rows++;
        }
    }

    /** Does one short step, and tells whether there was one to do. */
    public boolean step() {
        Running current = running;
        if (current == null) {
            running = lanes.values().stream()
                    .min(Comparator.comparing(Waiting::start))
                    .filter(waiting -> waiting.start().hasPassed())
                    .map(this::start)
                    .orElse(null);
            return running != null;
        }
        long before = current.pass().delivered();
        boolean busy = current.pass().step();
        current.waiting().rows -= current.pass().delivered() - before;
        if (current.pass().isDone()) {
            running = null;
            current.pass().close();
            finish(current);
        }
        return busy;
    }

    private Running start(Waiting waiting) {
        waiting.grew = false;
        return new Running(waiting, new Pass(context, queueOf(waiting.lane), waiting.lane), Deadline.now());
    }

    private void finish(Running finished) {
        Waiting waiting = finished.waiting();
        Pass pass = finished.pass();
        Deadline due = pass.nextDue();
        if (pass.topicWasRefused() && due != null) {
            waiting.rested = due; // new rows of the topic have no better chance
        } else if (pass.delivered() == 0) {
            waiting.rested = Deadline.in(finished.started().age().multipliedBy(REST_FACTOR));
        }
        if (!waiting.grew) {
            waiting.due = due != null ? due : Deadline.in(FIRST_RETRY);
        }
        // The running count is too high by any row that was read twice, or removed by hand.
        if (!pass.topicWasRefused() || waiting.rows < RESTORED_ROWS || !waiting.grew) {
            waiting.rows = queueOf(waiting.lane).count(waiting.lane);
        }
        if (waiting.rows == 0
                && context.blocked()
                        .release(waiting.lane, Set.of(), context.checkpoints().checkpointed())) {
            lanes.remove(waiting.lane);
            LOG.info("No row of {} for topic '{}' is parked any more.", waiting.lane.outbox(), waiting.lane.topic());
        }
    }

    private ParkedQueue queueOf(Lane lane) {
        return Objects.requireNonNull(queues.get(lane.outbox()));
    }

    public boolean isRunning() {
        return running != null;
    }

    /** How long Kafka has not answered for a retry. */
    public Duration silence() {
        return running == null ? Duration.ZERO : running.pass().silence();
    }

    public long count(OutboxTable table) {
        return lanes.values().stream()
                .filter(waiting -> waiting.lane.outbox().equals(table.label()))
                .mapToLong(waiting -> Math.max(0, waiting.rows))
                .sum();
    }

    @Override
    public void close() {
        if (running != null) {
            running.pass().close();
        }
    }
}
