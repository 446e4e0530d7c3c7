package dev.tailbox.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tailbox.stack.Kafka;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic of one partition, and the schema of the group that consumes it. */
final class Topic {

    static final String ENTRY = "{\"id\": \"e\", \"version\": 1}";

    private static final KafkaProducer<byte[], byte[]> PRODUCER =
            new KafkaProducer<>(Kafka.shared().clientSettings(), new ByteArraySerializer(), new ByteArraySerializer());

    final Schema schema = MySql.shared().createSchema("inbox");
    final String name = schema.name().replace('_', '-');

    Topic() {
        this(Map.of());
    }

    Topic(Map<String, String> settings) {
        Kafka.shared().createTopic(name, 1, settings);
        schema.execute("CREATE TABLE effect (id SERIAL PRIMARY KEY, biz_key VARCHAR(300) COLLATE utf8mb4_0900_bin)");
    }

    /** Sends one message for each biz_key, all with this Kafka key. */
    void send(String key, String... bizKeys) {
        for (String bizKey : bizKeys) {
            PRODUCER.send(record(name, key, bizKey.getBytes(UTF_8), ENTRY.getBytes(UTF_8)));
        }
        PRODUCER.flush();
    }

    void send(ProducerRecord<byte[], byte[]> record) {
        PRODUCER.send(record);
        PRODUCER.flush();
    }

    static ProducerRecord<byte[], byte[]> record(String topic, String key, byte[] bizKey, byte[] payload) {
        var record = new ProducerRecord<>(topic, key == null ? null : key.getBytes(UTF_8), payload);
        if (bizKey != null) {
            record.headers().add("biz_key", bizKey);
        }
        return record;
    }

    List<String> effects(String prefix) {
        return schema.jdbc()
                .sql("SELECT biz_key FROM effect WHERE biz_key LIKE ? ORDER BY id")
                .param(prefix + "%")
                .query(String.class)
                .list();
    }

    void awaitEffects(String prefix, String... bizKeys) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(effects(prefix)).containsExactly(bizKeys));
    }

    long committedOffset() {
        var offset = Kafka.shared()
                .admin()
                .listConsumerGroupOffsets(name)
                .partitionsToOffsetAndMetadata()
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .get(new TopicPartition(name, 0));
        return offset == null ? 0 : offset.offset();
    }

    /** Waits until everything sent so far is settled. Only the offset shows that: waiting messages are stored last. */
    void drain() {
        String marker = "~" + UUID.randomUUID();
        var sent = PRODUCER.send(record(name, marker, marker.getBytes(UTF_8), ENTRY.getBytes(UTF_8)));
        awaitEffects(marker, marker);
        await().until(() -> committedOffset() > sent.get().offset());
    }
}
