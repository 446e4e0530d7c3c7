package dev.tailbox.relay.trace;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A consumer group as Kafka sees it. It is alive while it has members. */
record Group(String name, int members, long lag, List<Place> partitions) {
    /** {@code committed} is the next offset that the group will read; null if it has saved none. */
    record Place(String topic, int partition, @Nullable Long committed, long lag) {}

    boolean reads(String topic) {
        return partitions.stream().anyMatch(place -> place.topic().equals(topic));
    }

    boolean hasPassed(Evidence.Copy copy) {
        return partitions.stream()
                .filter(place -> place.topic().equals(copy.topic()) && place.partition() == copy.partition())
                .anyMatch(place -> requireNonNullElse(place.committed(), -1L) > copy.offset());
    }

    long lagOn(String topic) {
        return partitions.stream()
                .filter(place -> place.topic().equals(topic))
                .mapToLong(Place::lag)
                .sum();
    }
}
