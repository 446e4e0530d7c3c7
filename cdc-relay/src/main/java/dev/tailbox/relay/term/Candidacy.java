package dev.tailbox.relay.term;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.health.Report;
import dev.tailbox.relay.lease.Lease;
import dev.tailbox.relay.mysql.Endpoint;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.ServerChecks;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;

/** What comes before a term: check the server, then stand by until a lease is free and Kafka answers. */
final class Candidacy {
    private static final Duration LOOK_EVERY = Duration.ofMillis(400);
    private static final Duration AWAIT_KAFKA = Duration.ofMillis(50);
    private static final Duration CHECK_EVERY = Duration.ofSeconds(10);

    private final Surroundings surroundings;
    private final Session session;
    private final Ending ending;

    Candidacy(Surroundings surroundings, Session session, Ending ending) {
        this.surroundings = surroundings;
        this.session = session;
        this.ending = ending;
    }

    /** Null if it ended without a lease. */
    @Nullable
    Seat await(String relay, long term) throws SQLException, InterruptedException {
        surroundings.probe().poll();
        Endpoint endpoint = session.endpoint();
        Outboxes outboxes = check(endpoint);
        if (outboxes == null || !migrate()) {
            return null;
        }
        List<String> wanted = outboxes.usable().stream()
                .filter(table -> !table.settings().paused())
                .map(OutboxTable::leaseName)
                .toList();
        var seat = new Seat(
                session,
                endpoint,
                outboxes,
                new Lease(session, surroundings.settings().lease(), relay, term, wanted));
        Deadline nextCheck = Deadline.in(CHECK_EVERY);
        while (!ending.hasEnded()) {
            if (tryToTake(seat)) {
                return seat;
            }
            if (nextCheck.hasPassed()) {
                nextCheck = Deadline.in(CHECK_EVERY);
                recheck(seat);
            }
        }
        return null;
    }

    private boolean tryToTake(Seat seat) throws InterruptedException {
        surroundings.probe().poll();
        List<Lease.Row> rows = seat.lease().rows();
        if (rows.stream().noneMatch(Lease.Row::free)) {
            long parked = rows.stream().mapToLong(Lease.Row::parked).sum();
            surroundings
                    .state()
                    .working(new Report(
                            false, null, Duration.ZERO, parked, seat.outboxes().problems(), seat.pauses(rows)));
            ending.pause(LOOK_EVERY);
            return false;
        }
        if (surroundings.probe().isReachable()) {
            return seat.lease().take();
        }
        // A relay that cannot reach Kafka leaves the lease to one that can.
        String problem = surroundings.probe().problemFor(Duration.ZERO);
        if (problem != null) {
            surroundings.state().down(problem);
        }
        ending.pause(problem == null ? AWAIT_KAFKA : LOOK_EVERY);
        return false;
    }

    private void recheck(Seat seat) {
        Outboxes now = check(seat.endpoint());
        if (now != null && !now.sameAs(seat.outboxes())) {
            ending.end(Reason.planned("An outbox table has changed."));
        }
    }

    private @Nullable Outboxes check(Endpoint endpoint) {
        Outboxes outboxes = Outboxes.inspect(session, surroundings.settings());
        var problems = new ArrayList<>(ServerChecks.problems(session, endpoint, outboxes.schemas()));
        if (problems.isEmpty() && !outboxes.usable().isEmpty()) {
            return outboxes;
        }
        problems.addAll(outboxes.problems());
        problems.addAll(ServerChecks.warnings(session, endpoint));
        ending.end(Reason.failed(String.join(" ", problems)));
        return null;
    }

    private boolean migrate() {
        if (surroundings.migrations().areApplied(session)) {
            return true;
        }
        try {
            surroundings.migrations().apply();
            ending.end(Reason.planned("The relay's tables have been created or upgraded."));
        } catch (FlywayException e) {
            ending.end(Reason.failed(
                    "Cannot create the relay's tables: %s. If rights are missing, run GRANT ALL ON %s.* TO %s."
                            .formatted(Reason.describe(e), Names.quote(session.schema()), session.account())));
        }
        return false;
    }
}
