package dev.tailbox.system.scene;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailbox.stack.Kafka;
import dev.tailbox.system.scene.Row.Fate;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The other tests are only as good as the ledger, so it is shown each broken promise once. */
class LedgerIT {
    @AutoClose
    final KafkaProducer<String, String> relay =
            new KafkaProducer<>(Kafka.shared().clientSettings(), new StringSerializer(), new StringSerializer());

    Topic topic;
    Ledger ledger;
    Row first;
    Row second;

    @BeforeEach
    void commitTwoRowsOfOneKey() {
        String name = Scene.topicName();
        Kafka.shared().createTopic(name);
        topic = new Topic(Kafka.shared(), name);
        ledger = new Ledger(topic);
        first = ledger.row("key");
        second = ledger.row("key");
        Fate.COMMITTED.befalls(List.of(first, second));
    }

    @AfterEach
    void close() {
        topic.close();
    }

    @Test
    void aRepeatIsCountedAndBreaksNoPromise() {
        send(first, second, first);

        ledger.awaitDeliveredInOrder();
        assertThat(ledger.duplicates()).isEqualTo(1);
    }

    @Test
    void itSeesAnOvertakenRow() {
        send(second, first, second);

        assertThatThrownBy(ledger::awaitDeliveredInOrder).hasMessageContaining("In order");
    }

    @Test
    void itSeesAGhost() {
        Fate.ROLLED_BACK.befalls(List.of(second));
        send(first, second);

        assertThatThrownBy(ledger::awaitDelivered).hasMessageContaining("No ghost");
    }

    @Test
    void itSeesAnAlteredPayload() {
        send(first, new Row(second.topic, second.number, second.key, () -> second.payload.get() + " "));

        assertThatThrownBy(ledger::awaitDelivered).hasMessageContaining("Exact");
    }

    private void send(Row... rows) {
        for (Row row : rows) {
            var record = new ProducerRecord<>(row.topic, row.key, row.payload.get());
            record.headers().add("biz_key", row.bizKey().getBytes(UTF_8));
            relay.send(record);
        }
        relay.flush();
    }
}
