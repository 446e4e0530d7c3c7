package dev.tailbox.rewards.reward;

import org.springframework.util.Assert;

/** What an order earns. */
public record Reward(Kind kind, int amount) {

    /** For a message that does not say. Reconciliation corrects it if the order earned something else. */
    static final Reward ONE_COUPON = new Reward(Kind.COUPON, 1);

    public enum Kind {
        COUPON,
        POINTS
    }

    public Reward {
        Assert.notNull(kind, "reward.kind is missing");
        Assert.isTrue(amount >= 0, "reward.amount is negative");
    }
}
