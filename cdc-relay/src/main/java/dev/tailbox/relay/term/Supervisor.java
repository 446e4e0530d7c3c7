package dev.tailbox.relay.term;

import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.lease.Lease;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.mysql.Sessions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.util.backoff.BackOffExecution;
import org.springframework.util.backoff.ExponentialBackOff;

/** Runs one term after another. Whatever ended the last, the next starts from MySQL: there is one way to recover. */
@Component
final class Supervisor implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final Duration STABLE = Duration.ofSeconds(5);
    private static final Duration SHUTDOWN = Duration.ofSeconds(8);

    private final Surroundings surroundings;
    private final Sessions sessions;
    private final String relay = "tailbox-" + UUID.randomUUID();
    private final Thread thread = new Thread(this::supervise, "tailbox-term");
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final ExponentialBackOff backOff = new ExponentialBackOff(100, 2);
    private volatile Ending ending = new Ending();
    private long terms;
    private boolean advanced;
    private @Nullable CatchUpCause catchUp;
    private int fruitlessBinlogFailures;

    Supervisor(Surroundings surroundings, Sessions sessions) {
        this.surroundings = surroundings;
        this.sessions = sessions;
        backOff.setMaxInterval(3_000);
        backOff.setJitter(25);
        thread.setDaemon(true);
        for (CatchUpCause cause : CatchUpCause.values()) {
            surroundings.meters().catchUps(cause); // so that an alert sees the first one as an increase
        }
    }

    private void supervise() {
        try {
            BackOffExecution pauses = backOff.start();
            Deadline stable;
            do {
                stable = Deadline.in(STABLE);
                advanced = false;
                Reason reason = attempt();
                report(reason);
                boolean healthy = stable.hasPassed() || (advanced && reason.kind() == Reason.Kind.PLANNED);
                pauses = healthy ? backOff.start() : pauses;
            } while (!stopping.await(pauses.nextBackOff(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            surroundings.state().down("The relay's thread was interrupted.");
        }
    }

    private Reason attempt() throws InterruptedException {
        var current = new Ending();
        ending = current;
        if (stopping.getCount() == 0) {
            return shutdown();
        }
        try (Session session = sessions.open()) {
            Seat seat = new Candidacy(surroundings, session, current).await(relay, ++terms);
            if (seat != null) {
                serve(seat, current);
            }
        } catch (Lease.Lost e) {
            current.end(Reason.planned(String.valueOf(e.getMessage())));
        } catch (SQLException | DataAccessException | TransactionException e) {
            current.end(Reason.failed("Cannot use MySQL at %s: %s.".formatted(sessions.address(), Reason.describe(e))));
        } catch (RuntimeException | Error e) {
            LOG.error("The term failed unexpectedly", e);
            current.end(Reason.failed("The relay failed: " + Reason.describe(e) + "."));
        }
        return Objects.requireNonNull(current.reason());
    }

    private void serve(Seat seat, Ending current) throws InterruptedException {
        try (var term = new Term(surroundings, seat, current)) {
            term.begin(catchUp);
            catchUp = null; // the term has deleted the saved position, which says the same to any relay
            term.run();
            advanced = term.movedPosition();
            fruitlessBinlogFailures = advanced ? 0 : fruitlessBinlogFailures;
        }
    }

    private void report(Reason reason) {
        catchUp = reason.catchUp() != null ? reason.catchUp() : catchUp;
        // Whatever stops the stream twice at one position, the relay does not loop on it.
        if (reason.kind() == Reason.Kind.BINLOG_FAILED && ++fruitlessBinlogFailures > 2) {
            catchUp = CatchUpCause.UNREADABLE;
        }
        if (reason.kind() == Reason.Kind.PLANNED) {
            surroundings.state().note("The term ends: " + reason.text());
        } else {
            surroundings.state().down(reason.text());
        }
    }

    private static Reason shutdown() {
        return Reason.planned("The relay is shutting down.");
    }

    @Override
    public void start() {
        thread.start();
    }

    /** Waits for the term to checkpoint and give up its lease. */
    @Override
    public void stop() {
        stopping.countDown();
        ending.end(shutdown());
        try {
            thread.join(SHUTDOWN.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return thread.isAlive();
    }
}
