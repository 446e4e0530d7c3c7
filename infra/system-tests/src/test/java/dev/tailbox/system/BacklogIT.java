package dev.tailbox.system;

import static dev.tailbox.system.scene.Patience.await;
import static dev.tailbox.system.scene.Patience.size;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.system.scene.Ledger;
import dev.tailbox.system.scene.Outbox;
import dev.tailbox.system.scene.Relay;
import dev.tailbox.system.scene.Row;
import dev.tailbox.system.scene.Row.Fate;
import dev.tailbox.system.scene.Scene;
import dev.tailbox.system.scene.Writers;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Backlogs drain through a heap of 256 MB. The relay exits at its first OutOfMemoryError. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BacklogIT {
    private static final int SMALL_ROWS = size(50_000, 2_000_000);
    private static final int LARGE_ROWS = size(600, 3_000);

    @AutoClose
    final Scene scene = new Scene();

    final Outbox outbox = scene.outbox;
    // At full speed, because only the optimising compiler uses the processor's instructions for TLS.
    final Relay relay =
            new Relay(scene.own(scene.relayWithDefaults().fullSpeed().build()));

    @Test
    @Order(1)
    void writersNeverWaitForAFirstStartOrItsCleanup() throws Exception {
        var ledger = new Ledger(scene.topic());
        outbox.commit(ledger.rows(SMALL_ROWS));
        scene.binlog.purge();
        List<Row> slow = List.of(ledger.row("slow"));

        try (Connection open = outbox.begin();
                var writers = Writers.steady(outbox, ledger)) {
            // A table lock would wait for this transaction, and every writer would then wait behind that lock.
            outbox.insert(open, slow);
            relay.process().start();
            ledger.awaitDeliveredInOrder();
            await("the cleanup").until(() -> scene.schema.count("outbox_message WHERE id <= " + SMALL_ROWS) == 0);
            writers.awaitMore(100);
            open.commit();
            Fate.COMMITTED.befalls(slow);
            assertThat(writers.failures()).isZero();
        }

        scene.awaitSettled(ledger);
        assertThat(scene.schema.count("""
                        performance_schema.global_status
                        WHERE variable_name IN ('Innodb_row_lock_waits', 'Table_locks_waited') AND variable_value > 0"""))
                .as("kinds of lock that someone waited for")
                .isZero();
    }

    @Test
    void smallRowsDrainFromTheBinlog() throws Throwable {
        drainFromTheBinlog(SMALL_ROWS, 200);
    }

    @Test
    void largeRowsDrainFromTheBinlog() throws Throwable {
        drainFromTheBinlog(LARGE_ROWS, 500_000);
    }

    @Test
    void largeRowsDrainFromTheTable() throws Throwable {
        Ledger ledger = streamingLedger();

        scene.whileTheRelayIsAway(() -> {
            // Small rows first, so that a page size learned from them meets the large ones.
            outbox.commit(ledger.rows(3_000), "SET sql_log_bin = 0");
            outbox.commit(ledger.rows(LARGE_ROWS, 500_000), "SET sql_log_bin = 0");
            scene.binlog.purge();
            scene.schema.execute("DELETE FROM tailbox_position");
        });

        scene.awaitSettled(ledger);
    }

    private void drainFromTheBinlog(int rows, int bytes) throws Throwable {
        Ledger ledger = streamingLedger();
        double catchUps = relay.catchUps();

        scene.whileTheRelayIsAway(() -> outbox.commit(ledger.rows(rows, bytes)));

        scene.awaitSettled(ledger);
        assertThat(relay.catchUps()).as("catch-ups from the table").isEqualTo(catchUps);
    }

    private Ledger streamingLedger() {
        relay.process().start();
        return scene.streamingLedger();
    }
}
