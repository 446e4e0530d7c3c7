package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** One producer, for as long as nothing that it has accepted fails. Only the thread that made it sends. */
final class Sender {
    private final Producer<byte[], byte[]> producer;
    private final Runnable onBreak;
    private final Thread owner = Thread.currentThread();
    private final Map<Delivery, Refusal> refused = new ConcurrentHashMap<>();
    private volatile @Nullable Exception failure;
    private volatile boolean closed;
    /** What send reported before it returned, or for a row that was sent alone. */
    private volatile @Nullable Exception immediate;

    Sender(Producer<byte[], byte[]> producer, Runnable onBreak) {
        this.producer = producer;
        this.onBreak = onBreak;
    }

    /**
     * Waits out an outage, which the term's watchdog judges.
     *
     * @param patience how long an unknown topic is given to be created by the broker
     * @return the refusal, if it came at once; else the row is on its way, or the sender is broken
     */
    @Nullable
    Refusal send(Delivery delivery, ProducerRecord<byte[], byte[]> record, Duration patience) {
        Deadline missing = null;
        while (!closed) {
            Exception error = attempt(delivery, record);
            if (error == null) {
                return null;
            }
            if (!(error instanceof TimeoutException)) {
                Refusal refusal = Refusals.of(error);
                if (refusal == null) {
                    breakOff(error);
                }
                return refusal;
            }
            if (error.getCause() instanceof UnknownTopicOrPartitionException) {
                missing = missing == null ? Deadline.in(patience) : missing;
                if (missing.hasPassed()) {
                    return Refusals.MISSING_TOPIC;
                }
            }
        }
        return null;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback has the outcome
    private @Nullable Exception attempt(Delivery delivery, ProducerRecord<byte[], byte[]> record) {
        // A row that was refused before shares its batch with no other, and nothing is behind it to overtake it.
        boolean alone = delivery.attempts() > 0;
        immediate = null;
        try {
            if (alone) {
                producer.flush();
            }
            producer.send(record, (metadata, error) -> completed(delivery, metadata, error, alone));
            if (alone) {
                producer.flush();
            }
        } catch (KafkaException | IllegalStateException e) {
            breakOff(e);
        }
        return immediate;
    }

    private void completed(Delivery delivery, RecordMetadata metadata, @Nullable Exception error, boolean alone) {
        if (error == null) {
            delivery.acknowledge(metadata.partition(), metadata.offset());
        } else if (alone || Thread.currentThread().equals(owner)) {
            immediate = error;
        } else {
            Refusal refusal = Refusals.of(error);
            if (refusal != null) {
                refused.put(delivery, refusal);
            }
            // From inside the callback, before the producer's thread can send the rows behind this one.
            breakOff(error);
        }
    }

    private void breakOff(Exception error) {
        if (!closed) {
            failure = error;
            close();
            onBreak.run();
        }
    }

    /** The first failure, after which this sender sends nothing. */
    @Nullable
    Exception failure() {
        return failure;
    }

    /** The rows that Kafka refused in a broken sender. Waits until no callback can run any more. */
    Map<Delivery, Refusal> refused() {
        close();
        return refused;
    }

    /** Drops what is unsent. Outside a callback, it waits for the producer's thread to end. */
    void close() {
        closed = true;
        producer.close(Duration.ZERO);
    }
}
