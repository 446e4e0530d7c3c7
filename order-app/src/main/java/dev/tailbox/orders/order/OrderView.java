package dev.tailbox.orders.order;

import dev.tailbox.orders.campaign.Reward;
import java.time.Instant;

/** An order as the routes show it. */
record OrderView(
        String orderId,
        long userId,
        String campaignId,
        MealOrder.Status status,
        Reward reward,
        long sequence,
        Instant updatedAt) {}
