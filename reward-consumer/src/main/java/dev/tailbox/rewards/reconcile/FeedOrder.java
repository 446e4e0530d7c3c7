package dev.tailbox.rewards.reconcile;

import dev.tailbox.rewards.reward.OrderFacts;
import dev.tailbox.rewards.reward.Reward;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** An order as the order app has it now. */
record FeedOrder(
        String orderId,
        long userId,
        String campaignId,
        Status status,
        Reward reward,
        @Nullable Long sequence,
        Instant updatedAt) {

    enum Status {
        PLACED,
        CANCELLED
    }

    FeedOrder {
        Assert.noNullElements(
                new Object[] {orderId, campaignId, status, reward, updatedAt},
                "An order of the feed needs orderId, campaignId, status, reward and updatedAt");
    }

    boolean isLive() {
        return status == Status.PLACED;
    }

    OrderFacts facts() {
        return new OrderFacts(orderId, userId, campaignId, reward, sequence);
    }
}
