package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.stack.Kafka;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads a topic of three partitions from its start, on the caller's thread. */
public final class Topic implements AutoCloseable {
    private final String name;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Map<String, ConsumerRecord<String, byte[]>> byBizKey = new HashMap<>();

    Topic(Kafka kafka, String name) {
        this.name = name;
        Map<String, Object> settings = kafka.clientSettings();
        settings.put("allow.auto.create.topics", false);
        settings.put("auto.offset.reset", "earliest");
        settings.put("max.poll.records", 10_000);
        consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
        consumer.assign(IntStream.range(0, 3)
                .mapToObj(partition -> new TopicPartition(name, partition))
                .toList());
    }

    public static String header(ConsumerRecord<?, ?> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null ? null : new String(header.value(), UTF_8);
    }

    public String name() {
        return name;
    }

    /** The first record with this biz_key. */
    public ConsumerRecord<String, byte[]> awaitRecord(String bizKey) {
        await(bizKey + " on " + name).until(() -> {
            read(record -> byBizKey.putIfAbsent(header(record, "biz_key"), record));
            return byBizKey.containsKey(bizKey);
        });
        return byBizKey.get(bizKey);
    }

    /** Reads what has come, and returns when little more is waiting. */
    void read(Consumer<ConsumerRecord<String, byte[]>> reader) {
        ConsumerRecords<String, byte[]> records;
        do {
            records = consumer.poll(Duration.ofMillis(20));
            records.forEach(reader);
        } while (records.count() > 100
                || records.nextOffsets().keySet().stream().anyMatch(this::isFarBehind));
    }

    /** Reads everything that Kafka has acknowledged so far. */
    void readToEnd(Consumer<ConsumerRecord<String, byte[]>> reader) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(List.copyOf(consumer.assignment()));
        await("the end of " + name).until(() -> {
            read(reader);
            return ends.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
        });
    }

    private boolean isFarBehind(TopicPartition partition) {
        return consumer.currentLag(partition).orElse(0) > 10;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
