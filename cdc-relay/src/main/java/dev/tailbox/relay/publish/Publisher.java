package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.BlockedKeys;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Refusal;
import dev.tailbox.relay.flow.Window;
import java.time.Duration;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** One thread that settles a window's rows in order: each is acknowledged, refused, or waits behind a refused one. */
public final class Publisher implements AutoCloseable {
    /** A broker that creates topics on first use needs a moment. */
    private static final Duration TOPIC_CREATION = Duration.ofSeconds(3);

    private final KafkaClients clients;
    private final Window window;
    private final BlockedKeys blocked;
    private final Ending ending;
    private final BooleanSupplier mayPublish;
    private final long maxBytes;
    private volatile @Nullable Sender sender;
    private volatile boolean closed;
    private Map<Delivery, Refusal> refusedByKafka = Map.of();
    private boolean topicsAreCreated = true;

    /** {@code mayPublish} is false once the lease may have run out, as after a freeze */
    public Publisher(
            KafkaClients clients, Window window, BlockedKeys blocked, Ending ending, BooleanSupplier mayPublish) {
        this.clients = clients;
        this.window = window;
        this.blocked = blocked;
        this.ending = ending;
        this.mayPublish = mayPublish;
        maxBytes = clients.maxBytes();
    }

    public void start(String name) {
        var thread = new Thread(this::run, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dead, failure) -> fail(failure));
        thread.start();
    }

    private void run() {
        Sender current = newSender();
        try {
            while (!closed) {
                Exception failure = current.failure();
                if (failure != null) {
                    current = replace(current, failure);
                }
                for (Delivery delivery : window.takeUnsent()) {
                    if (closed || current.failure() != null) {
                        break;
                    }
                    publish(current, delivery);
                }
            }
        } catch (InterruptedException | KafkaException e) {
            fail(e);
        } finally {
            current.close();
        }
    }

    private void publish(Sender to, Delivery delivery) throws InterruptedException {
        if (!mayPublish.getAsBoolean()) {
            ending.end(Reason.failed("The lease ran out before it could be renewed."));
            closed = true;
            return;
        }
        Refusal refusal = blocked.ahead(delivery);
        if (refusal == null) {
            refusal = refusedByKafka.isEmpty() ? null : refusedByKafka.remove(delivery);
        }
        if (refusal == null) {
            refusal = send(to, delivery);
        }
        if (refusal != null) {
            blocked.block(delivery, refusal);
            delivery.refuse(refusal);
        }
    }

    private @Nullable Refusal send(Sender to, Delivery delivery) {
        ProducerRecord<byte[], byte[]> record;
        try {
            record = Records.of(delivery.row(), maxBytes);
        } catch (Unsendable e) {
            return e.refusal();
        }
        boolean patient = topicsAreCreated && delivery.attempts() == 0;
        Refusal refusal = to.send(delivery, record, patient ? TOPIC_CREATION : Duration.ZERO);
        topicsAreCreated &= !Refusals.MISSING_TOPIC.equals(refusal);
        return refusal;
    }

    /** After a refusal that no check foresaw, a new producer goes over all that is unsettled, in the same order. */
    private Sender replace(Sender broken, Exception failure) {
        refusedByKafka = broken.refused();
        if (refusedByKafka.isEmpty()) {
            throw new KafkaException(failure);
        }
        window.rewind();
        return newSender();
    }

    private Sender newSender() {
        var created = new Sender(clients.producer(), window::wake);
        sender = created;
        return created;
    }

    private void fail(Throwable failure) {
        if (!closed) {
            ending.end(Reason.failed(
                    "Cannot send to Kafka at %s: %s.".formatted(clients.address(), Reason.describe(failure))));
        }
    }

    /** Flushes nothing: what has not been acknowledged is still in MySQL. */
    @Override
    public void close() {
        closed = true;
        window.close();
        Sender current = sender;
        if (current != null) {
            current.close();
        }
    }
}
