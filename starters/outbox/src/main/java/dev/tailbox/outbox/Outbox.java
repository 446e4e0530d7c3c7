package dev.tailbox.outbox;

/** Where a service leaves the messages that must reach Kafka if, and only if, its transaction commits. */
@FunctionalInterface
public interface Outbox {

    /**
     * Inserts the message on the connection of the current transaction. Nothing is sent here: the relay publishes the
     * row after the commit.
     *
     * <p>A transaction whose append has failed cannot commit, even if the caller catches the exception, so a change is
     * never stored without its message.
     *
     * @throws IllegalStateException unless a writable local transaction is open on the outbox's database
     * @throws IllegalArgumentException if the table or Kafka could not take the message unchanged, or if this
     *     transaction has already appended a different payload with the same topic and business key
     */
    void append(OutboxMessage message);
}
