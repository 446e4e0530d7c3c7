package dev.tailbox.system;

import static dev.tailbox.system.scene.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.system.scene.Ledger;
import dev.tailbox.system.scene.Outbox;
import dev.tailbox.system.scene.Relay;
import dev.tailbox.system.scene.Row;
import dev.tailbox.system.scene.Row.Fate;
import dev.tailbox.system.scene.Scene;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The connection breaks, or the saved position stops meaning what it meant. */
class PositionIT {
    @AutoClose
    final Scene scene = new Scene();

    final Outbox outbox = scene.outbox;
    final Relay relay = scene.start(scene.relayWithDefaults());
    Ledger ledger;

    @BeforeEach
    void stream() {
        ledger = scene.streamingLedger();
    }

    @Test
    void noSilentStallWhenAFirewallForgetsTheConnections() {
        double terms = relay.terms();

        scene.proxy.silence();
        outbox.commit(ledger.rows(100));

        await("the relay to notice").atMost(Duration.ofSeconds(30)).until(() -> relay.terms() > terms);
        scene.awaitSettled(ledger);
    }

    @Test
    void aBrokenConnectionIsResumedWithoutACatchUp() throws Throwable {
        awaitAPositionInANewFile();
        double catchUps = relay.catchUps();

        scene.whileTheRelayIsAway(() -> outbox.commit(ledger.rows(200)));

        scene.awaitSettled(ledger);
        assertThat(relay.catchUps()).isEqualTo(catchUps);
    }

    @Test
    void noLossWhenTheConnectionBreaksInsideALargeTransaction() throws SQLException {
        List<Row> rows = ledger.rows(50_000, 100);
        try (Connection transaction = outbox.begin()) {
            outbox.insert(transaction, rows);
            scene.proxy.cutAfter(3_000_000);
            transaction.commit();
        }
        Fate.COMMITTED.befalls(rows);
        outbox.commit(ledger.rows(10));

        scene.awaitSettled(ledger);
        assertThat(scene.proxy.hasCut()).isTrue();
    }

    @Test
    void noLossWhenTheBinlogIsPurgedWhileTheRelayIsDown() {
        relay.process().kill();
        outbox.commit(ledger.rows(300));
        scene.binlog.purge();
        outbox.commit(ledger.rows(50));

        relay.process().start();

        scene.awaitSettled(ledger);
        assertThat(relay.catchUps()).isPositive();
    }

    @Test
    void noLossWhenTheSavedPositionIsDeleted() throws Throwable {
        double catchUps = relay.catchUps();

        scene.whileTheRelayIsAway(() -> {
            outbox.commit(ledger.rows(300));
            scene.schema.execute("DELETE FROM tailbox_position");
        });

        scene.awaitSettled(ledger);
        assertThat(relay.catchUps()).isGreaterThan(catchUps);
    }

    @Test
    void noLossWhenAResetBinlogGrowsPastTheSavedPosition() throws Throwable {
        scene.whileTheRelayIsAway(scene.binlog::reset);
        outbox.commit(ledger.rows(10));
        scene.awaitSettled(ledger);

        // The saved position is now early in the first file, so the next history soon has that file, offset and GTID.
        scene.whileTheRelayIsAway(() -> {
            scene.binlog.reset();
            for (int transaction = 0; transaction < 200; transaction++) {
                outbox.commit(ledger.rows(5));
            }
        });

        scene.awaitSettled(ledger);
    }

    @Test
    void noLossWhenTheBinlogIsResetUnderARunningRelay() {
        scene.binlog.reset();
        outbox.commit(ledger.rows(100));

        scene.awaitSettled(ledger);
    }

    @Test
    void exactWhenColumnsChangeWhileTheRelayIsBehind() throws Throwable {
        scene.whileTheRelayIsAway(() -> {
            outbox.commit(ledger.rows(50));
            outbox.alter("ADD region VARCHAR(128) DEFAULT 'north' AFTER id");
            outbox.commit(ledger.rows(50));
        });
        scene.awaitSettled(ledger);

        outbox.alter("DROP region");
        outbox.commit(ledger.rows(50));
        scene.awaitSettled(ledger);
    }

    @Test
    void exactWhenColumnsChangeAndChangeBackWhileTheRelayIsBehind() throws Throwable {
        scene.whileTheRelayIsAway(() -> {
            outbox.alter("MODIFY partition_key VARCHAR(128) AFTER id");
            outbox.commit(ledger.rows(50));
            outbox.alter("MODIFY partition_key VARCHAR(128) AFTER payload");
            outbox.commit(ledger.rows(50));
        });

        scene.awaitSettled(ledger);
    }

    /** Leaves behind whatever earlier tests did to the binlog. */
    private void awaitAPositionInANewFile() {
        scene.schema.execute("FLUSH BINARY LOGS");
        scene.awaitPositionSavedIn(scene.binlog.newestFile());
    }
}
