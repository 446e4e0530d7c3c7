package dev.tailbox.rewards.reward;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * What never changes about an order, and the payload of both its messages.
 *
 * @param sequence higher for a later order of the same user and campaign
 */
public record OrderFacts(
        String orderId,
        long userId,
        String campaignId,
        Reward reward,
        @Nullable Long sequence) {

    private static final int MAX_ID = 64;

    public OrderFacts(
            String orderId, long userId, String campaignId, @Nullable Reward reward, @Nullable Long sequence) {
        this.orderId = requireId("orderId", orderId);
        this.userId = userId;
        this.campaignId = requireId("campaignId", campaignId);
        this.reward = requireNonNullElse(reward, Reward.ONE_COUPON);
        this.sequence = sequence;
    }

    boolean isLaterThan(OrderFacts other) {
        return sequence != null && other.sequence != null && sequence > other.sequence;
    }

    private static String requireId(String name, @Nullable String id) {
        Assert.isTrue(
                id != null && !id.isEmpty() && id.codePointCount(0, id.length()) <= MAX_ID,
                () -> name + " must have 1 to " + MAX_ID + " characters");
        return id;
    }
}
