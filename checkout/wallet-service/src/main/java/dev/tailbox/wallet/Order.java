package dev.tailbox.wallet;

import org.springframework.util.Assert;

/** The payload of try, confirm and cancel. */
record Order(String orderId, long userId, long totalCents) {

    Order {
        Assert.hasLength(orderId, "orderId is missing");
        Assert.isTrue(totalCents > 0, "totalCents must be positive");
    }
}
