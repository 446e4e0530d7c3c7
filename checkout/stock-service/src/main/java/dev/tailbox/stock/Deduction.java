package dev.tailbox.stock;

import java.util.List;

/** What became of one order's stock. The items are those of the first message about it. */
record Deduction(String orderId, List<Order.Item> items, State state, int version) {

    enum State {
        NEW,
        REFUSED,
        DEDUCTED,
        /** Restocked: whatever was deducted is back. */
        RETURNED
    }
}
