package dev.tailbox.rewards.reward;

import dev.tailbox.inbox.InboxHandler;
import org.springframework.stereotype.Component;

/** The two topics have no order between them, so each handler copes with the other having run first. */
@Component
class OrderHandlers {

    private final Rewards rewards;

    OrderHandlers(Rewards rewards) {
        this.rewards = rewards;
    }

    @InboxHandler(topic = "order-created")
    void onCreated(OrderFacts order) {
        rewards.grant(order);
    }

    @InboxHandler(topic = "order-cancelled")
    void onCancelled(OrderFacts order) {
        rewards.revoke(order);
    }
}
