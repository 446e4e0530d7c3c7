package dev.tailbox.relay.publish;

import dev.tailbox.relay.flow.Refusal;

/** A row that can be no Kafka record. */
final class Unsendable extends Exception {
    private static final long serialVersionUID = 1L;

    Unsendable(String reason) {
        super(reason, null, false, false);
    }

    Refusal refusal() {
        return new Refusal(Refusal.Scope.ROW, String.valueOf(getMessage()));
    }
}
