package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.Refusal;

/** A row that can be no Kafka record. */
final class Unsendable extends Exception {
    private static final long serialVersionUID = 1L;

    private final Refusal.Scope scope;

    Unsendable(String reason) {
        this(Refusal.Scope.ROW, reason);
    }

    Unsendable(Refusal.Scope scope, String reason) {
        super(reason, null, false, false);
        this.scope = scope;
    }

    Refusal refusal() {
        return new Refusal(scope, String.valueOf(getMessage()));
    }
}
