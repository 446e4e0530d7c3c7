package dev.tailbox.relay.term;

import dev.tailbox.relay.binlog.BinlogStream;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.health.Report;
import dev.tailbox.relay.lease.Heartbeat;
import dev.tailbox.relay.lease.Lease;
import dev.tailbox.relay.mysql.ServerChecks;
import dev.tailbox.relay.mysql.ServerClock;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import dev.tailbox.relay.parking.Retries;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends a term that has stalled or is out of date, and keeps health current while it runs. */
final class Watchdog {
    private static final Duration INSPECT_EVERY = Duration.ofMinutes(1);
    private static final Duration INSPECT_BROKEN_EVERY = Duration.ofSeconds(5);

    private final Surroundings surroundings;
    private final Seat seat;
    private final Ending ending;
    private final Window window;
    private final ServerClock clock;
    private final Heartbeat heartbeat;
    private final Retries retries;
    private final List<OutboxTable> served;
    private List<String> warnings = List.of();
    private Deadline inspected = Deadline.now();
    private @Nullable Delivery awaited;
    private Deadline awaitedSince = Deadline.now();
    private boolean proven;

    Watchdog(
            Surroundings surroundings,
            Seat seat,
            Ending ending,
            Window window,
            ServerClock clock,
            Heartbeat heartbeat,
            Retries retries) {
        this.surroundings = surroundings;
        this.seat = seat;
        this.ending = ending;
        this.window = window;
        this.clock = clock;
        this.heartbeat = heartbeat;
        this.retries = retries;
        served = seat.served();
    }

    /** Something has been settled, so this term is able to deliver. */
    void progressed() {
        proven = true;
    }

    /** Looks at what is in memory. */
    void watch(@Nullable BinlogStream binlog, @Nullable Mark newest) {
        Duration limit = surroundings.settings().stallTimeout();
        Delivery front = window.awaited();
        if (front == null || !front.equals(awaited)) {
            awaited = front;
            awaitedSince = Deadline.now();
        }
        surroundings.probe().poll();
        String unreachable = surroundings.probe().problemFor(limit);
        if (unreachable != null) {
            ending.end(Reason.failed(unreachable));
        } else if (awaitedSince.age().compareTo(limit) > 0 || retries.silence().compareTo(limit) > 0) {
            ending.end(Reason.failed("Kafka at %s has acknowledged nothing%s for %d s."
                    .formatted(
                            surroundings.kafka().address(),
                            front == null
                                    ? ""
                                    : " on topic " + front.row().lane().topic(),
                            limit.toSeconds())));
        } else if (binlog != null && binlog.silence().compareTo(limit) > 0) {
            ending.end(Reason.binlogFailed("The binlog of %s has sent nothing, not even the heartbeat, for %d s."
                    .formatted(seat.endpoint(), limit.toSeconds())));
        }
        report(binlog, newest);
    }

    private void report(@Nullable BinlogStream binlog, @Nullable Mark newest) {
        long parked = served.stream().mapToLong(retries::count).sum();
        var report =
                new Report(true, newest, lag(binlog), parked, seat.outboxes().problems(), warnings);
        if (proven) {
            surroundings.state().working(report);
        } else {
            surroundings.state().unproven(report);
        }
    }

    /** The worst of three: the heartbeat's way back, the reader's distance, and the row that Kafka keeps waiting. */
    private Duration lag(@Nullable BinlogStream binlog) {
        Delivery front = awaited;
        return Collections.max(List.of(
                heartbeat.overdue(binlog == null ? 0 : binlog.returnedBeat()),
                binlog == null ? Duration.ZERO : binlog.delay(),
                front == null || front.commitMicros() == 0
                        ? awaitedSince.age()
                        : Duration.of(clock.nowMicros() - front.commitMicros(), ChronoUnit.MICROS)));
    }

    /** Asks MySQL, after each heartbeat, whether the term still stands on what it began with. */
    void review(List<String> cleanupWarnings) {
        List<Lease.Row> rows = seat.lease().rows();
        warnings = Stream.of(seat.pauses(rows), ServerChecks.warnings(seat.session(), seat.endpoint()), cleanupWarnings)
                .flatMap(List::stream)
                .toList();
        if (seat.lease().isOutdatedBy(rows)) {
            ending.end(Reason.planned("An outbox was paused, resumed or freed, or its parked rows were changed."));
        }
        // A user with SUPER could go on writing to a primary that has been demoted.
        if (seat.session().sql("SELECT @@global.read_only").query(Boolean.class).single()) {
            ending.end(Reason.failed("%s has turned read-only.".formatted(seat.endpoint())));
        }
        Duration pause = seat.outboxes().problems().isEmpty() ? INSPECT_EVERY : INSPECT_BROKEN_EVERY;
        if (inspected.age().compareTo(pause) > 0) {
            requireSameTables();
            clock.synchronise(seat.session());
        }
    }

    /** Notices an outbox that has appeared, and DDL that was kept out of the binlog. */
    void requireSameTables() {
        inspected = Deadline.now();
        if (!Outboxes.inspect(seat.session(), surroundings.settings()).sameAs(seat.outboxes())) {
            ending.end(Reason.planned("An outbox table has changed."));
        }
    }
}
