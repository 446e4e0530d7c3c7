package dev.tailbox.saga;

import dev.tailbox.inbox.InboxHandler;
import dev.tailbox.inbox.NotRetryableException;
import dev.tailbox.outbox.Outbox;
import dev.tailbox.outbox.OutboxMessage;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Feeds events to the {@link State} machine. A new state and the messages that it sends commit together. */
@Component
class Saga {

    record Reply(String orderId, Event event, @Nullable String detail) {}

    private final Checkouts checkouts;
    private final Outbox outbox;

    Saga(Checkouts checkouts, Outbox outbox) {
        this.checkouts = checkouts;
        this.outbox = outbox;
    }

    @InboxHandler(topic = "paid-order-placed")
    void onPlaced(Order order) {
        checkouts.addIfNew(order);
        advance(order.orderId(), Event.ORDER_PLACED, null);
    }

    /** It can overtake the order itself. */
    @InboxHandler(topic = "paid-order-cancelled")
    void onCancelled(Order order) {
        checkouts.addIfNew(order);
        advance(order.orderId(), Event.ORDER_CANCELLED, null);
    }

    @InboxHandler(topic = "checkout-replies")
    void onReply(Reply reply) {
        advance(reply.orderId(), reply.event(), reply.detail());
    }

    @Scheduled(fixedDelayString = "1s")
    @Transactional
    void timeOut() {
        for (Checkout overdue : checkouts.lockOverdue()) {
            advance(
                    overdue.order().orderId(),
                    Event.TIMED_OUT,
                    "No answer to " + overdue.sent().get(0) + " in time.");
        }
    }

    private void advance(String orderId, Event event, @Nullable String detail) {
        Checkout checkout = checkouts
                .lock(orderId)
                .orElseThrow(() -> new NotRetryableException("There is no checkout for order " + orderId + "."));
        checkout.state().after(event).ifPresent(next -> {
            checkouts.move(orderId, event, next, detail);
            // No checkout sends to a topic twice, so the order's id names the message.
            next.topics().forEach(topic -> outbox.append(OutboxMessage.of(topic, orderId, checkout.order())));
        });
    }
}
