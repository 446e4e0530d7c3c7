package dev.tailbox.outbox.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailbox.outbox.Outbox;
import dev.tailbox.outbox.OutboxMessage;
import dev.tailbox.stack.MySql;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.jdbc.test.autoconfigure.JdbcTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** A slice, which would have no outbox without the annotation, and which runs each test in a transaction. */
@JdbcTest(properties = "spring.jackson.property-naming-strategy=SNAKE_CASE")
@AutoConfigureOutboxProbe
class OutboxProbeIT {

    @Configuration
    static class Host {}

    record Shipped(String parcelId) {}

    @Autowired
    Outbox outbox;

    @Autowired
    OutboxProbe probe;

    @Autowired
    TransactionTemplate transaction;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry registry) {
        MySql.shared()
                .createSchema("probe")
                .springProperties()
                .forEach((name, value) -> registry.add(name, () -> value));
    }

    @Test
    void showsOnlyWhatTheActionAppendedOldestFirst() {
        outbox.append(OutboxMessage.of("parcels", "earlier", "{}"));

        var appended = probe.appendedBy(() -> {
            outbox.append(OutboxMessage.ofChange("parcels", "p-1", 2, new Shipped("😀"))
                    .withHeader("tenant", "eu"));
            outbox.append(OutboxMessage.of("audit", "a-1", "ok"));
        });

        assertThat(appended).extracting(AppendedMessage::topic).containsExactly("parcels", "audit");
        assertThat(appended).extracting(AppendedMessage::bizKey).containsExactly("p-1:v2", "a-1");
        assertThat(appended).extracting(AppendedMessage::partitionKey).containsExactly("p-1", "a-1");
        assertThat(appended).extracting(AppendedMessage::headers).containsExactly(Map.of("tenant", "eu"), Map.of());
        assertThat(appended.get(0).payloadText()).isEqualTo("{\"parcel_id\":\"😀\"}");
        assertThat(appended.get(0).payloadAs(Shipped.class)).isEqualTo(new Shipped("😀"));
        assertThat(appended.get(1).payloadBytes()).containsExactly('o', 'k');
    }

    @Test
    @Transactional(propagation = Propagation.NOT_SUPPORTED)
    void aRolledBackMessageIsAbsent() {
        var appended = probe.appendedBy(() -> {
            transaction.executeWithoutResult(status -> outbox.append(OutboxMessage.of("t", "kept", "{}")));
            transaction.executeWithoutResult(status -> {
                outbox.append(OutboxMessage.of("t", "undone", "{}"));
                status.setRollbackOnly();
            });
        });

        assertThat(appended).extracting(AppendedMessage::bizKey).containsExactly("kept");
    }

    @Test
    void theActionsExceptionReachesTheTest() {
        var failure = new IOException();

        assertThatThrownBy(() -> probe.appendedBy(() -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }
}
