package dev.tailbox.saga;

import static dev.tailbox.saga.Event.MONEY_EXPIRED;
import static dev.tailbox.saga.Event.MONEY_FROZEN;
import static dev.tailbox.saga.Event.MONEY_REFUSED;
import static dev.tailbox.saga.Event.MONEY_RETURNED;
import static dev.tailbox.saga.Event.MONEY_TAKEN;
import static dev.tailbox.saga.Event.ORDER_CANCELLED;
import static dev.tailbox.saga.Event.ORDER_PLACED;
import static dev.tailbox.saga.Event.STOCK_DEDUCTED;
import static dev.tailbox.saga.Event.STOCK_REFUSED;
import static dev.tailbox.saga.Event.STOCK_RETURNED;
import static dev.tailbox.saga.Event.TIMED_OUT;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The state machine. Entering a state sends the order to that state's topics, and the answer leads to the next state.
 *
 * <p>A step whose answer is still out may have been taken, so it is undone like one that was. That is safe because a
 * participant takes an undo that overtakes its step, and then ignores the step.
 */
enum State {
    NEW,
    FREEZING("wallet-try"),
    DEDUCTING("stock-deduct"),
    CONFIRMING("wallet-confirm"),
    PAID("order-paid"),
    REFUNDING("order-refunding", "wallet-cancel"),
    RESTOCKING_REFUNDED("stock-restock"),
    RESTOCKING("stock-restock"),
    RELEASING("wallet-cancel"),
    CANCELLING("checkout-failed"),
    CANCELLED;

    private record Rule(State from, State to, Set<Event> on) {}

    private static final List<Rule> RULES = List.of(
            // Forward.
            rule(NEW, FREEZING, ORDER_PLACED),
            rule(FREEZING, DEDUCTING, MONEY_FROZEN),
            rule(DEDUCTING, CONFIRMING, STOCK_DEDUCTED),
            rule(CONFIRMING, PAID, MONEY_TAKEN),

            // Turning round.
            rule(NEW, CANCELLED, ORDER_CANCELLED),
            rule(FREEZING, CANCELLING, MONEY_REFUSED),
            rule(FREEZING, RELEASING, ORDER_CANCELLED, TIMED_OUT, MONEY_EXPIRED),
            rule(DEDUCTING, RELEASING, STOCK_REFUSED),
            rule(DEDUCTING, RESTOCKING, ORDER_CANCELLED, TIMED_OUT, MONEY_EXPIRED),
            rule(CONFIRMING, RESTOCKING, MONEY_EXPIRED),
            rule(CONFIRMING, REFUNDING, ORDER_CANCELLED, TIMED_OUT),
            rule(PAID, REFUNDING, ORDER_CANCELLED),

            // Back. Nothing times out here: an undo is retried until it works or an operator is needed.
            rule(REFUNDING, RESTOCKING_REFUNDED, MONEY_RETURNED),
            rule(RESTOCKING_REFUNDED, CANCELLING, STOCK_RETURNED),
            rule(RESTOCKING, RELEASING, STOCK_RETURNED),
            rule(RELEASING, CANCELLING, MONEY_RETURNED),
            rule(CANCELLING, CANCELLED, ORDER_CANCELLED));

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> topics;

    State(String... topics) {
        this.topics = List.of(topics);
    }

    /** Empty for an event that changes nothing: a repeat, or the answer to a step that has been given up. */
    Optional<State> after(Event event) {
        return RULES.stream()
                .filter(rule -> rule.from == this && rule.on.contains(event))
                .map(Rule::to)
                .findAny();
    }

    boolean canTimeOut() {
        return after(TIMED_OUT).isPresent();
    }

    List<String> topics() {
        return topics;
    }

    private static Rule rule(State from, State to, Event... on) {
        return new Rule(from, to, Set.of(on));
    }
}
