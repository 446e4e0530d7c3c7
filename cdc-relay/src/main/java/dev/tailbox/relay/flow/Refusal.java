package dev.tailbox.relay.flow;

/** Why a row goes to {@code tailbox_parked} and not to Kafka. */
public record Refusal(Scope scope, String reason) {

    /** What else the refusal holds for. */
    public enum Scope {
        ROW,
        /** Every row of the topic that is at least as large. */
        SIZE,
        TOPIC,
        /** Nothing: the row was not tried, because it is behind one that was refused. */
        WAITING
    }

    public boolean wasTried() {
        return scope != Scope.WAITING;
    }
}
