package dev.tailbox.outbox;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the outbox starter.
 *
 * @param maxPayloadSize Largest payload that may be appended. With the largest keys and headers, the default still fits
 *     Kafka's default limits of 1 MiB. Raise the relay's max.request.size and the topic's max.message.bytes first.
 * @param createTable Whether to create the outbox table at start if it is missing.
 */
@ConfigurationProperties(prefix = "tailbox.outbox", ignoreUnknownFields = false)
record OutboxProperties(
        @DefaultValue("1000KB") DataSize maxPayloadSize,
        @DefaultValue("true") boolean createTable) {

    OutboxProperties {
        if (maxPayloadSize.toBytes() < 1) {
            throw new IllegalArgumentException("tailbox.outbox.max-payload-size must be positive, such as 1000KB.");
        }
    }
}
