package dev.tailbox.relay.trace;

import dev.tailbox.relay.operator.ConsoleSettings;
import dev.tailbox.relay.settings.RelaySettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.stereotype.Component;

/** Opens clients that only look at Kafka, with the producer's address and credentials. None outlives its request. */
@Component
final class Clusters {
    private final ProducerFactory<?, ?> spring;
    private final RelaySettings relay;
    private final ConsoleSettings console;
    private final MeterRegistry registry;

    Clusters(ProducerFactory<?, ?> spring, RelaySettings relay, ConsoleSettings console, MeterRegistry registry) {
        this.spring = spring;
        this.relay = relay;
        this.console = console;
        this.registry = registry;
    }

    Cluster open() {
        return new Cluster(Admin.create(settings()), console.timeout());
    }

    /** It is in no group, so it commits nothing and disturbs nobody. */
    KafkaConsumer<byte[], byte[]> reader() {
        Map<String, Object> settings = settings();
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 4 << 20);
        settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    private Map<String, Object> settings() {
        var settings = new HashMap<>(spring.getConfigurationProperties());
        settings.remove(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG);
        settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        settings.put(AdminClientConfig.CLIENT_ID_CONFIG, "tailbox-console");
        settings.put(AdminClientConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        settings.put(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        return settings;
    }

    /** The topics that the settings name, and those that this instance has published to. */
    Set<String> ownTopics() {
        var topics = new TreeSet<String>();
        relay.outboxes().values().forEach(outbox -> {
            topics.addAll(outbox.topics());
            Optional.ofNullable(outbox.topic()).ifPresent(topics::add);
        });
        registry.find("tailbox.rows.published")
                .counters()
                .forEach(counter ->
                        Optional.ofNullable(counter.getId().getTag("topic")).ifPresent(topics::add));
        return topics;
    }
}
