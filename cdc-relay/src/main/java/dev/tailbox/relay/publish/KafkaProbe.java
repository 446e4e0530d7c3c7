package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.settings.RelaySettings;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Asks every few seconds whether Kafka answers, so that an outage shows while nothing is being sent. */
@Component
public final class KafkaProbe implements AutoCloseable {
    private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(5);

    private final KafkaClients clients;
    private final Duration interval;
    private @Nullable Admin admin;
    private @Nullable CompletableFuture<?> question;
    private Deadline asked = Deadline.in(LONGEST_INTERVAL.negated());
    private Deadline answered = Deadline.now();
    private @Nullable String problem;
    private boolean reachable;

    KafkaProbe(KafkaClients clients, RelaySettings settings) {
        this.clients = clients;
        Duration third = settings.stallTimeout().dividedBy(3);
        interval = third.compareTo(LONGEST_INTERVAL) < 0 ? third : LONGEST_INTERVAL;
    }

    /** Collects an answer or asks again. It never waits. */
    public synchronized void poll() {
        try {
            CompletableFuture<?> open = question;
            if (open != null && open.isDone()) {
                question = null;
                open.join();
                answered = Deadline.now();
                reachable = true;
                problem = null;
            } else if (open == null && asked.age().compareTo(interval) >= 0) {
                ask();
            }
        } catch (CompletionException | KafkaException e) {
            reachable = false;
            problem = "Cannot reach Kafka at %s: %s.".formatted(clients.address(), Reason.describe(e));
        }
    }

    private void ask() {
        if (reachable) {
            answered = Deadline.now(); // the time between two questions is not Kafka's silence
        }
        asked = Deadline.now();
        if (admin == null) {
            admin = clients.admin(); // fails while the address does not resolve
        }
        question = admin.describeCluster(new DescribeClusterOptions().timeoutMs((int) interval.toMillis()))
                .clusterId()
                .toCompletionStage()
                .toCompletableFuture();
    }

    /** Whether the last question was answered. */
    public synchronized boolean isReachable() {
        return reachable;
    }

    /** Why the last question failed, once questions have been failing for this long. */
    public synchronized @Nullable String problemFor(Duration least) {
        return answered.age().compareTo(least) >= 0 ? problem : null;
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
