package dev.tailbox.wallet;

import dev.tailbox.reconcile.Comparison;
import dev.tailbox.reconcile.Difference;
import dev.tailbox.reconcile.Feed;
import dev.tailbox.reconcile.Reconciliation;
import dev.tailbox.wallet.Payment.State;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** No checkout that is cancelled, or has asked for its money back, still holds any. */
@Component
class WalletReconciliation implements Reconciliation {

    record Checkout(Order order, String state, List<String> sent, Instant updatedAt) {}

    private final Feed<Checkout> checkouts;
    private final Payments payments;
    private final TryConfirmCancel commands;

    WalletReconciliation(WalletSettings settings, Payments payments, TryConfirmCancel commands) {
        this.checkouts = new Feed<>(
                settings.checkouts(),
                "wallet.checkouts",
                "checkout",
                Checkout.class,
                checkout -> checkout.order().orderId());
        this.payments = payments;
        this.commands = commands;
    }

    @Override
    public String name() {
        return "money";
    }

    @Override
    public void compare(Comparison comparison) {
        comparison.walk(checkouts, payments, (checkout, payment) -> {
            if (checkout != null && !comparison.isRecent(checkout.updatedAt())) {
                differenceOf(checkout, payment == null ? State.NEW : payment.state())
                        .ifPresent(comparison::found);
            }
        });
    }

    /** A checkout that has turned round never goes forward again, so a cancel stays right whatever happens meanwhile. */
    @Override
    public boolean repair(Difference difference) {
        Checkout checkout = checkouts.find(difference.bizKey()).orElseThrow();
        if (differenceOf(checkout, payments.lock(checkout.order()).state()).isEmpty()) {
            return false;
        }
        commands.onCancel(checkout.order());
        return true;
    }

    private static Optional<Difference> differenceOf(Checkout checkout, State money) {
        String orderId = checkout.order().orderId();
        boolean cancelled = checkout.state().equals("CANCELLED");
        if (cancelled && money == State.FROZEN) {
            return Optional.of(
                    new Difference(orderId, "STILL_FROZEN", "The order is cancelled, but its money is still frozen."));
        }
        if (cancelled && money == State.TAKEN) {
            return Optional.of(
                    new Difference(orderId, "NOT_REFUNDED", "The order is cancelled, but its money was not refunded."));
        }
        if (checkout.sent().contains("wallet-cancel")) {
            return Optional.of(
                    new Difference(orderId, "CANCEL_UNANSWERED", "The checkout still waits for its money's return."));
        }
        return Optional.empty();
    }
}
