package dev.tailbox.wallet;

/** What became of one order's money. The user and the amount are those of the first message about it. */
record Payment(String orderId, long userId, long cents, State state, int version, boolean overdue) {

    enum State {
        NEW,
        REFUSED,
        FROZEN,
        EXPIRED,
        TAKEN,
        /** Cancelled: whatever was frozen or taken is back. */
        RETURNED
    }
}
