package dev.tailbox.wallet;

import dev.tailbox.inbox.InboxHandler;
import dev.tailbox.outbox.Outbox;
import dev.tailbox.outbox.OutboxMessage;
import dev.tailbox.wallet.Payment.State;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.Assert;

/**
 * The three commands have no order between them. Each locks the order's payment, acts only if the state calls for it,
 * and replies with the state that results. So a repeat, or a try that comes after its cancel, moves no money.
 */
@Component
class TryConfirmCancel {

    record Reply(String orderId, String event, @Nullable String detail) {}

    private final Payments payments;
    private final Ledger ledger;
    private final Outbox outbox;

    TryConfirmCancel(Payments payments, Ledger ledger, Outbox outbox) {
        this.payments = payments;
        this.ledger = ledger;
        this.outbox = outbox;
    }

    @InboxHandler(topic = "wallet-try")
    void onTry(Order order) {
        Payment payment = payments.lock(order);
        if (payment.state() != State.NEW) {
            reply(payment, payment.state());
        } else if (ledger.lockAvailable(payment.userId()) < payment.cents()) {
            reply(payment, State.REFUSED);
        } else {
            move(payment, Movement.FREEZE, State.FROZEN);
        }
    }

    @InboxHandler(topic = "wallet-confirm")
    void onConfirm(Order order) {
        Payment payment = payments.lock(order);
        Assert.state(payment.state() != State.NEW, "This confirm has had no try, so there is nothing to take.");
        if (payment.state() != State.FROZEN) {
            reply(payment, payment.state());
        } else if (payment.overdue()) {
            move(payment, Movement.RELEASE, State.EXPIRED);
        } else {
            move(payment, Movement.TAKE, State.TAKEN);
        }
    }

    /** Always succeeds. After a confirm it is a refund, since the saga cannot know whether its confirm was in time. */
    @InboxHandler(topic = "wallet-cancel")
    void onCancel(Order order) {
        Payment payment = payments.lock(order);
        switch (payment.state()) {
            case FROZEN -> move(payment, Movement.RELEASE, State.RETURNED);
            case TAKEN -> move(payment, Movement.REFUND, State.RETURNED);
            default -> reply(payment, State.RETURNED);
        }
    }

    @Scheduled(fixedDelayString = "1s")
    @Transactional
    void releaseOverdue() {
        payments.lockOverdue().forEach(payment -> move(payment, Movement.RELEASE, State.EXPIRED));
    }

    private void move(Payment payment, Movement movement, State next) {
        ledger.book(movement, payment.userId(), payment.orderId(), payment.cents());
        reply(payment, next);
    }

    private void reply(Payment payment, State state) {
        int version = payments.save(payment, state);
        String detail = switch (state) {
            case REFUSED -> "The wallet has less than " + payment.cents() + " cents available.";
            case EXPIRED -> "The money was not confirmed in time, and has been released.";
            default -> null;
        };
        var reply = new Reply(payment.orderId(), "MONEY_" + state, detail);
        outbox.append(OutboxMessage.ofChange("checkout-replies", "payment-" + payment.orderId(), version, reply));
    }
}
