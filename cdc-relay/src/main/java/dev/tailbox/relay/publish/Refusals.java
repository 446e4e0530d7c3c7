package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Refusal;
import dev.tailbox.relay.flow.Refusal.Scope;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/** Tells Kafka's refusal of a row or a topic from an outage, which parks nothing. */
final class Refusals {
    static final Refusal MISSING_TOPIC =
            new Refusal(Scope.TOPIC, "The topic does not exist. Create it, and its rows are sent.");

    private Refusals() {}

    /** Null if the failure says nothing against the row. */
    static @Nullable Refusal of(Exception failure) {
        if (failure instanceof RecordTooLargeException || failure instanceof RecordBatchTooLargeException) {
            return new Refusal(
                    Scope.SIZE,
                    "The row is too large for the topic's max.message.bytes or the producer's max.request.size: "
                            + Reason.describe(failure) + ".");
        }
        if (failure instanceof TopicAuthorizationException) {
            return new Refusal(
                    Scope.TOPIC, "The topic is forbidden: the relay is not authorized. Grant it Write on the topic.");
        }
        if (failure instanceof InvalidTopicException) {
            return new Refusal(Scope.TOPIC, "Kafka refuses the topic: " + Reason.describe(failure) + ".");
        }
        if (failure instanceof InvalidRecordException
                || failure instanceof InvalidTimestampException
                || failure instanceof PolicyViolationException) {
            return new Refusal(Scope.ROW, "Kafka refuses the record: " + Reason.describe(failure) + ".");
        }
        return null;
    }
}
