package dev.tailbox.relay.operator;

import org.jspecify.annotations.Nullable;

/** Who acts, and why. */
public record Signature(String actor, @Nullable String note) {}
