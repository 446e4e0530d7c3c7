package dev.tailbox.relay.flow;

/** What the window holds. */
public sealed interface Entry permits Delivery, Mark {
    boolean isSettled();

    /** About how many bytes of heap it holds. */
    long weight();
}
