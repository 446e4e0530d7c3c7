package dev.tailbox.outbox;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/**
 * A message to append. Its payload is text (a {@link CharSequence}, sent as UTF-8), bytes (a {@code byte[]}, sent as
 * they are) or any other object, which the application's {@code JsonMapper} writes as JSON during the append.
 */
public final class OutboxMessage {
    private final String topic;
    private final String bizKey;
    private final Object payload;
    private final @Nullable String partitionKey;
    private final Map<String, String> headers;

    private OutboxMessage(
            String topic, String bizKey, Object payload, @Nullable String partitionKey, Map<String, String> headers) {
        this.topic = requireNonNull(topic, "topic is null");
        this.bizKey = requireNonNull(bizKey, "bizKey is null");
        this.payload = requireNonNull(payload, "payload is null");
        this.partitionKey = partitionKey;
        this.headers = Collections.unmodifiableMap(headers);
    }

    /**
     * A fact that happens once, such as the creation of an order. Consumers take any later message with this topic and
     * {@code bizKey} for a duplicate and drop it; for an entity that changes many times use {@link #ofChange}.
     */
    public static OutboxMessage of(String topic, String bizKey, Object payload) {
        return new OutboxMessage(topic, bizKey, payload, null, Map.of());
    }

    /**
     * One of many changes to an entity. Version 3 of {@code order-17} gets the business key {@code order-17:v3}, so that
     * it is no duplicate of version 2, and the partition key {@code order-17}, so that it arrives after it.
     */
    public static OutboxMessage ofChange(String topic, String entityKey, long version, Object payload) {
        requireNonNull(entityKey, "entityKey is null");
        return new OutboxMessage(topic, entityKey + ":v" + version, payload, entityKey, Map.of());
    }

    /** A copy that stays in order with the topic's other messages of this key, which becomes its Kafka key. */
    @CheckReturnValue
    public OutboxMessage withPartitionKey(String key) {
        return new OutboxMessage(topic, bizKey, payload, requireNonNull(key, "partition key is null"), headers);
    }

    /** A copy with this Kafka header. The names {@code id} and {@code biz_key} belong to the relay. */
    @CheckReturnValue
    public OutboxMessage withHeader(String name, String value) {
        var more = new LinkedHashMap<>(headers);
        more.put(
                requireNonNull(name, "header name is null"),
                requireNonNull(value, () -> "header " + name + " is null"));
        return new OutboxMessage(topic, bizKey, payload, partitionKey, more);
    }

    public String topic() {
        return topic;
    }

    public String bizKey() {
        return bizKey;
    }

    public Object payload() {
        return payload;
    }

    /** Null where the business key serves as the Kafka key. */
    public @Nullable String partitionKey() {
        return partitionKey;
    }

    public Map<String, String> headers() {
        return headers;
    }

    /** Leaves out the payload and the headers, which may be large or private. */
    @Override
    public String toString() {
        return "OutboxMessage[topic=" + topic + ", bizKey=" + bizKey + "]";
    }
}
