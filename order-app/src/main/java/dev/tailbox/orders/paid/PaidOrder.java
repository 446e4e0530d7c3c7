package dev.tailbox.orders.paid;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order that costs money, as the routes show it and as both its messages carry it. */
record PaidOrder(
        String orderId,
        long userId,
        List<Item> items,
        long totalCents,
        Status status,
        @Nullable String reason,
        Instant updatedAt) {

    enum Status {
        PLACED,
        CANCELLED
    }

    record Item(String sku, int quantity, long priceCents) {}

    NewPaidOrder asRequested() {
        return new NewPaidOrder(
                userId,
                items.stream()
                        .map(item -> new NewPaidOrder.NewItem(item.sku(), item.quantity()))
                        .toList());
    }
}
