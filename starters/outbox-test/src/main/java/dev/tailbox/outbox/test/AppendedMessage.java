package dev.tailbox.outbox.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A row of the outbox table. */
public final class AppendedMessage {
    private final String topic;
    private final String bizKey;
    private final String partitionKey;
    private final Map<String, String> headers;
    private final byte[] payload;
    private final JsonMapper json;

    AppendedMessage(
            String topic,
            String bizKey,
            String partitionKey,
            Map<String, String> headers,
            byte[] payload,
            JsonMapper json) {
        this.topic = topic;
        this.bizKey = bizKey;
        this.partitionKey = partitionKey;
        this.headers = Map.copyOf(headers);
        this.payload = payload;
        this.json = json;
    }

    public String topic() {
        return topic;
    }

    public String bizKey() {
        return bizKey;
    }

    /** The key of the Kafka record: the row's partition key, or its business key if it has none. */
    public String partitionKey() {
        return partitionKey;
    }

    /** The row's own headers, with the trace context if there was one. The relay adds {@code id} and {@code biz_key}. */
    public Map<String, String> headers() {
        return headers;
    }

    public byte[] payloadBytes() {
        return payload.clone();
    }

    public String payloadText() {
        return new String(payload, UTF_8);
    }

    /** Reads the payload as JSON. */
    public <T> T payloadAs(Class<T> type) {
        return json.readValue(payload, type);
    }

    @Override
    public String toString() {
        return "AppendedMessage[topic=%s, bizKey=%s, partitionKey=%s, headers=%s, payload=%s]"
                .formatted(topic, bizKey, partitionKey, headers, payloadText());
    }
}
