package dev.tailbox.system;

import static dev.tailbox.system.scene.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.Kafka;
import dev.tailbox.stack.MySql;
import dev.tailbox.system.scene.Ledger;
import dev.tailbox.system.scene.Outbox;
import dev.tailbox.system.scene.Relay;
import dev.tailbox.system.scene.Scene;
import dev.tailbox.system.scene.Writers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server behind the relay's address is replaced by another. */
class FailoverIT {
    @ParameterizedTest(name = "GTIDs: {0}")
    @ValueSource(booleans = {true, false})
    void noNewRowIsTakenForAnOldOneAfterALaggingReplicaIsPromoted(boolean gtid) throws Exception {
        try (var scene = new Scene(MySql.builder().gtid(gtid), Kafka.shared())) {
            MySql replica = scene.own(MySql.builder().gtid(gtid).start());
            replica.replicate(scene.mysql);
            var promoted = new Outbox(scene.schema.via(replica.port()), "outbox_message");
            Relay relay = scene.start(scene.relay());
            Ledger ledger = scene.streamingLedger();
            scene.schema.execute("CREATE TABLE last_replicated (n INT)");
            await("the replica")
                    .ignoreExceptions()
                    .until(() -> promoted.schema().count("last_replicated") == 0);
            replica.root().execute("STOP REPLICA", "RESET REPLICA ALL");

            // The replica never sees these rows, and gives their ids to others.
            scene.outbox.commit(ledger.rows(100));
            ledger.awaitDeliveredInOrder();
            scene.mysql.kill();
            promoted.commit(ledger.rows(200));
            scene.proxy.retarget(replica.port());

            ledger.awaitDeliveredInOrder();
            promoted.awaitEmpty();
            promoted.commit(ledger.rows(10));
            ledger.awaitDeliveredInOrder();
            relay.awaitStatus("UP");
        }
    }

    @Test
    void inOrderWhenAPartitionsLeaderIsKilledUnderLoad() throws Exception {
        try (var cluster = Kafka.builder().brokers(3).start();
                var scene = new Scene(MySql.builder(), cluster)) {
            Relay relay = scene.start(scene.relayWithDefaults());
            Ledger ledger = scene.streamingLedger();

            try (var writers = Writers.steady(scene.outbox, ledger)) {
                cluster.leaderOf(ledger.topic(), 0).kill();
                writers.awaitMore(2_000);
            }

            scene.awaitSettled(ledger);
            relay.awaitStatus("UP");
            assertThat(scene.schema.count("tailbox_parked")).isZero();
        }
    }
}
