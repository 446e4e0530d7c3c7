package dev.tailbox.relay.trace;

import static java.util.Objects.requireNonNull;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.operator.ConsoleSettings;
import dev.tailbox.relay.trace.Cluster.Range;
import dev.tailbox.relay.trace.Trace.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Looks for a biz_key in the topics that the archive does not answer for, and at the groups that read them. */
@Component
final class KafkaSearch {
    private final Clusters clusters;
    private final ConsoleSettings settings;

    KafkaSearch(Clusters clusters, ConsoleSettings settings) {
        this.clusters = clusters;
        this.settings = settings;
    }

    void search(Query query, Evidence evidence) {
        try (Cluster cluster = clusters.open()) {
            String only = query.topic();
            Cluster.Choice choice = cluster.choose(only == null ? known(evidence) : Set.of(only), only != null);
            if (choice.leftOut() > 0) {
                evidence.gap(
                        Stage.KAFKA,
                        "%d topics that the relay does not know as its own were not searched. Name one to search it."
                                .formatted(choice.leftOut()));
            }
            Map<TopicPartition, Range> ranges = cluster.ranges(choice.topics());
            evidence.searchedTopics.addAll(choice.topics());
            scan(cluster, ranges, query, evidence);
            addGroups(cluster, ranges, evidence);
        } catch (KafkaException e) {
            evidence.gap(Stage.KAFKA, "Kafka was not searched: " + Reason.describe(e) + ".");
            evidence.gap(Stage.GROUP, "The consumer groups were not checked.");
        }
    }

    private Set<String> known(Evidence evidence) {
        Set<String> known = clusters.ownTopics();
        known.addAll(evidence.topics());
        evidence.standings.forEach(standing -> known.add(standing.topic()));
        return known;
    }

    private void scan(Cluster cluster, Map<TopicPartition, Range> ranges, Query query, Evidence evidence) {
        var held = new HashMap<>(ranges);
        held.keySet().removeIf(partition -> has(evidence, partition.topic()));
        Instant from = query.from();
        try {
            Map<TopicPartition, Long> starts = from == null
                    ? Map.of()
                    : cluster.offsets(held.keySet(), OffsetSpec.forTimestamp(from.toEpochMilli()));
            var windows = new HashMap<TopicPartition, Range>();
            held.forEach((partition, range) -> windows.put(partition, window(range, starts.get(partition))));
            read(windows, query.bizKey(), evidence);
            held.forEach((partition, range) ->
                    noteUnread(partition.topic(), range, requireNonNull(windows.get(partition)), query, evidence));
        } catch (KafkaException e) {
            evidence.gap(Stage.KAFKA, "The topics were not searched: " + Reason.describe(e) + ".");
        }
    }

    private Range window(Range held, @Nullable Long from) {
        if (from == null) {
            return new Range(Math.max(held.start(), held.end() - settings.traceRecords()), held.end());
        }
        long start = from < 0 ? held.end() : from;
        return new Range(start, Math.min(held.end(), start + settings.traceRecords()));
    }

    private void read(Map<TopicPartition, Range> windows, String bizKey, Evidence evidence) {
        var filled = new HashMap<>(windows);
        filled.values().removeIf(window -> window.start() >= window.end());
        if (filled.isEmpty()) {
            return;
        }
        KafkaConsumer<byte[], byte[]> reader = clusters.reader();
        try {
            Set<String> unfinished = new TopicScan(reader, bizKey).read(filled, settings.timeout(), evidence.copies);
            unfinished.stream()
                    .filter(topic -> !has(evidence, topic))
                    .forEach(topic -> evidence.gap(
                            Stage.KAFKA,
                            "The search of %s ran out of time. Name the topic, or raise tailbox.console.timeout."
                                    .formatted(topic)));
        } finally {
            reader.close(CloseOptions.timeout(Duration.ofMillis(200)));
        }
    }

    private void noteUnread(String topic, Range held, Range window, Query query, Evidence evidence) {
        if (has(evidence, topic)) {
            return;
        }
        if (!window.equals(held)) {
            evidence.gap(
                    Stage.KAFKA,
                    query.from() == null
                            ? "Of %s, only the newest %d records of each partition were searched. Give a time to search from."
                                    .formatted(topic, settings.traceRecords())
                            : "Of %s, only up to %d records of each partition from %s on were searched."
                                    .formatted(topic, settings.traceRecords(), query.from()));
        } else if (held.start() > 0) {
            evidence.gap(Stage.KAFKA, "Kafka has deleted the older records of %s.".formatted(topic));
        }
    }

    private static boolean has(Evidence evidence, String topic) {
        return evidence.copies.stream().anyMatch(copy -> copy.topic().equals(topic));
    }

    private static void addGroups(Cluster cluster, Map<TopicPartition, Range> ranges, Evidence evidence) {
        try {
            evidence.groups.addAll(evidence.topics().isEmpty() ? List.of() : cluster.groups(ranges));
        } catch (KafkaException e) {
            evidence.gap(Stage.GROUP, "The consumer groups were not checked: " + Reason.describe(e) + ".");
        }
    }
}
