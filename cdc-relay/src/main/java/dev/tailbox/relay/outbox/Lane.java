package dev.tailbox.relay.outbox;

/** The rows of one outbox for one topic. Rows that name no legal topic share the lane of the empty one. */
public record Lane(String outbox, String topic) {}
