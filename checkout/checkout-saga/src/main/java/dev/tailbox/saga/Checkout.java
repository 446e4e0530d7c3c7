package dev.tailbox.saga;

import java.time.Instant;
import java.util.List;

/**
 * Where an order stands.
 *
 * @param sent the topics to which the order went when it entered its state
 */
record Checkout(Order order, State state, List<String> sent, Instant updatedAt) {}
