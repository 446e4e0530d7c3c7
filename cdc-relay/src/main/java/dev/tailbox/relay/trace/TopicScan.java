package dev.tailbox.relay.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.relay.flow.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Reads ranges of partitions, and keeps the records that have one biz_key. */
record TopicScan(KafkaConsumer<byte[], byte[]> reader, String bizKey) {
    private static final int MOST_COPIES = 100;
    private static final Duration POLL = Duration.ofMillis(100);

    /** Gives the topics that it could not finish in time. */
    Set<String> read(Map<TopicPartition, Cluster.Range> ranges, Duration timeout, List<Evidence.Copy> copies) {
        var unfinished = new HashMap<>(ranges);
        reader.assign(ranges.keySet());
        ranges.forEach((partition, range) -> reader.seek(partition, range.start()));
        byte[] wanted = bizKey.getBytes(UTF_8);
        Deadline end = Deadline.in(timeout);
        while (!unfinished.isEmpty() && !end.hasPassed()) {
            for (ConsumerRecord<byte[], byte[]> record : reader.poll(POLL)) {
                if (Arrays.equals(header(record, "biz_key"), wanted) && copies.size() < MOST_COPIES) {
                    copies.add(copy(record));
                }
            }
            List<TopicPartition> finished = unfinished.entrySet().stream()
                    .filter(range -> reader.position(range.getKey(), timeout)
                            >= range.getValue().end())
                    .map(Map.Entry::getKey)
                    .toList();
            reader.pause(finished);
            finished.forEach(unfinished::remove);
        }
        return unfinished.keySet().stream().map(TopicPartition::topic).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Evidence.Copy copy(ConsumerRecord<byte[], byte[]> record) {
        byte[] id = header(record, "id");
        return new Evidence.Copy(
                record.topic(),
                record.partition(),
                record.offset(),
                id == null ? null : new String(id, UTF_8),
                Instant.ofEpochMilli(record.timestamp()),
                false);
    }

    private static byte @Nullable [] header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null ? null : header.value();
    }
}
