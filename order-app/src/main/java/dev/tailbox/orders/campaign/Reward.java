package dev.tailbox.orders.campaign;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;

/** What an order earns: a number of coupons or of points. */
@Embeddable
public record Reward(
        @Enumerated(EnumType.STRING) @Column(name = "reward_kind")
        Kind kind,

        @Column(name = "reward_amount") int amount) {

    public enum Kind {
        COUPON,
        POINTS
    }
}
