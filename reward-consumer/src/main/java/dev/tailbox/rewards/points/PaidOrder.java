package dev.tailbox.rewards.points;

import org.springframework.util.Assert;

/** The payload of {@code order-paid} and {@code order-refunding}. */
public record PaidOrder(String orderId, long userId, long totalCents) {

    private static final int CENTS_PER_POINT = 100;

    public PaidOrder {
        Assert.hasLength(orderId, "orderId is missing");
        Assert.isTrue(totalCents > 0, "totalCents must be positive");
    }

    public Points.Entry earns() {
        return new Points.Entry(orderId, userId, totalCents / CENTS_PER_POINT, false);
    }
}
