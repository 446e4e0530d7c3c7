package dev.tailbox.system;

import static dev.tailbox.system.scene.Patience.await;
import static dev.tailbox.system.scene.Patience.size;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.Kafka;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.Server;
import dev.tailbox.system.scene.Ledger;
import dev.tailbox.system.scene.Relay;
import dev.tailbox.system.scene.Scene;
import dev.tailbox.system.scene.Writers;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL or Kafka goes away and comes back. One relay process, with default settings, sees it all. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OutageIT {
    @AutoClose
    final Kafka kafka = Kafka.builder().start();

    @AutoClose
    final Scene scene = new Scene(MySql.builder(), kafka);

    final Relay relay = new Relay(scene.own(scene.relayWithDefaults().build()));

    @Test
    @Order(1)
    void aRelayStartedWhileBothAreAwayWaitsAndThenWorks() {
        var ledger = new Ledger(scene.topic());
        scene.outbox.commit(ledger.rows(100));
        scene.mysql.kill();
        kafka.kill();

        relay.process().start();
        relay.awaitDownBecause("MySQL");
        scene.mysql.start();
        relay.awaitDownBecause("Kafka");
        kafka.start();

        awaitRecovery(ledger);
    }

    @Test
    void inOrderAndNothingParkedAfterAKafkaOutage() throws InterruptedException {
        Ledger ledger = streamingLedger();

        try (var writers = Writers.steady(scene.outbox, ledger)) {
            kafka.kill();
            relay.awaitDownBecause("Kafka");
            writers.awaitMore(400);
            kafka.start();
            assertThat(writers.failures()).as("Writers never wait").isZero();
        }

        awaitRecovery(ledger);
    }

    @Test
    void noLossAfterAMySqlOutage() throws InterruptedException {
        Ledger ledger = streamingLedger();

        try (var writers = Writers.steady(scene.outbox, ledger)) {
            scene.mysql.kill();
            relay.awaitDownBecause("MySQL");
            int logged = relay.process().output().length();
            // Several attempts long: the relay neither gives up nor claims to be well.
            await("a steady DOWN")
                    .during(Duration.ofSeconds(size(8, 70)))
                    .until(() -> relay.health().path("status").asString().equals("DOWN"));
            assertThat(relay.process().output().substring(logged).lines())
                    .as("the log of a state that does not change")
                    .hasSizeLessThan(10);
            scene.mysql.start();
            writers.awaitMore(100);
        }

        awaitRecovery(ledger);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MySQL", "Kafka"})
    void noSilentStallWhileAServerHangs(String name) throws InterruptedException {
        Server server = name.equals("MySQL") ? scene.mysql : kafka.brokers().get(0);
        Ledger ledger = streamingLedger();

        try (var writers = Writers.steady(scene.outbox, ledger)) {
            server.freeze();
            try {
                relay.awaitDownBecause(name);
            } finally {
                server.thaw();
            }
            writers.awaitMore(100);
        }

        awaitRecovery(ledger);
    }

    private Ledger streamingLedger() {
        scene.mysql.start();
        kafka.start();
        relay.process().start();
        return scene.streamingLedger();
    }

    private void awaitRecovery(Ledger ledger) {
        scene.awaitSettled(ledger);
        relay.awaitStatus("UP");
        assertThat(relay.samples("tailbox_rows_parked")).containsExactly(0.0);
        assertThat(scene.schema.count("tailbox_parked")).isZero();
    }
}
