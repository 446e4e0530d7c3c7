package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.system.scene.Row.Fate;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Four sessions that write at a steady rate, each to keys of its own, and roll back one transaction in ten. They
 * outlast a restart of MySQL, and then learn from a business row whether the commit that it interrupted took place.
 */
public final class Writers implements AutoCloseable {
    private static final int SESSIONS = 4;
    private static final int LARGEST_TRANSACTION = 9;

    private final Outbox outbox;
    private final Ledger ledger;
    private final ScheduledExecutorService clock = Executors.newScheduledThreadPool(SESSIONS);
    private final List<Session> sessions = new ArrayList<>();
    private final List<Future<?>> running = new ArrayList<>();
    private final AtomicLong allowed = new AtomicLong();
    private final AtomicLong committed = new AtomicLong();
    private final AtomicLong failures = new AtomicLong();

    /** Writes nothing until {@link #allow}. */
    public Writers(Outbox outbox, Ledger ledger, int rowsPerSecond, long seed) {
        this.outbox = outbox;
        this.ledger = ledger;
        outbox.schema().execute("CREATE TABLE IF NOT EXISTS business_row (id VARCHAR(128) PRIMARY KEY)");
        long period = 1_000_000L * SESSIONS * (1 + LARGEST_TRANSACTION) / 2 / rowsPerSecond;
        for (int number = 0; number < SESSIONS; number++) {
            var session = new Session("writer-" + number, new Random(seed + number));
            sessions.add(session);
            running.add(clock.scheduleAtFixedRate(session::step, 0, period, MICROSECONDS));
        }
    }

    /** Writes until it is closed. */
    public static Writers steady(Outbox outbox, Ledger ledger) {
        var writers = new Writers(outbox, ledger, 200, 1);
        writers.allow(Integer.MAX_VALUE);
        writers.awaitMore(100);
        return writers;
    }

    public void allow(long rows) {
        allowed.addAndGet(rows);
    }

    public void awaitMore(long rows) {
        awaitTotal(committed.get() + rows);
    }

    public void awaitTotal(long rows) {
        while (committed.get() < rows) {
            long before = committed.get();
            await("the writers to commit").until(() -> committed.get() > before || committed.get() >= rows);
        }
    }

    /** Transactions that met an error, such as a wait of over two seconds for a lock. */
    public long failures() {
        return failures.get();
    }

    @Override
    public void close() throws InterruptedException {
        assertThat(running).as("writers that crashed").noneMatch(Future::isDone);
        clock.shutdown();
        assertThat(clock.awaitTermination(2, MINUTES)).isTrue();
        sessions.forEach(Session::finish);
    }

    private final class Session {
        private final String name;
        private final Random random;
        private Connection connection;
        private List<Row> inDoubt = List.of();

        Session(String name, Random random) {
            this.name = name;
            this.random = random;
        }

        void step() {
            try {
                resolveDoubt();
                int wanted = 1 + random.nextInt(LARGEST_TRANSACTION);
                int size = (int) Math.min(wanted, allowed.getAndUpdate(left -> Math.max(0, left - wanted)));
                if (size > 0) {
                    write(size);
                }
            } catch (SQLException e) {
                failures.incrementAndGet();
                JdbcUtils.closeConnection(connection);
                connection = null;
            }
        }

        void finish() {
            await(name + " to learn its last outcome").ignoreExceptions().untilAsserted(this::resolveDoubt);
            JdbcUtils.closeConnection(connection);
        }

        private void write(int size) throws SQLException {
            inDoubt = IntStream.range(0, size)
                    .mapToObj(i -> ledger.row(name + "-" + random.nextInt(25), 100 + random.nextInt(400)))
                    .toList();
            try (var insert = connection.prepareStatement("INSERT INTO business_row VALUES (?)")) {
                insert.setString(1, inDoubt.get(0).bizKey());
                insert.executeUpdate();
            }
            outbox.insert(connection, inDoubt);
            boolean commit = random.nextInt(10) > 0;
            if (commit) {
                connection.commit();
            } else {
                connection.rollback();
            }
            settle(commit);
        }

        private void resolveDoubt() throws SQLException {
            if (connection == null) {
                connection = outbox.begin("SET innodb_lock_wait_timeout = 2, transaction_isolation = 'READ-COMMITTED'");
            }
            if (!inDoubt.isEmpty()) {
                // A locking read waits for the old session's transaction, if that is still ending.
                try (var read = connection.prepareStatement("SELECT 1 FROM business_row WHERE id = ? FOR SHARE")) {
                    read.setString(1, inDoubt.get(0).bizKey());
                    settle(read.executeQuery().next());
                }
                connection.commit();
            }
        }

        private void settle(boolean wasCommitted) {
            (wasCommitted ? Fate.COMMITTED : Fate.ROLLED_BACK).befalls(inDoubt);
            (wasCommitted ? committed : allowed).addAndGet(inDoubt.size());
            inDoubt = List.of();
        }
    }
}
