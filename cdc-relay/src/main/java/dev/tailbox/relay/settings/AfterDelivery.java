package dev.tailbox.relay.settings;

/** What happens to a row once Kafka has acknowledged it. */
public enum AfterDelivery {
    DELETE,
    /** Sets its status to 1. */
    MARK,
    /** Moves it to {@code tailbox_archive}. */
    ARCHIVE
}
