package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Entry;
import dev.tailbox.relay.flow.Mark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has left the front of the window since the last checkpoint. */
final class Settled {
    private final List<Delivery> delivered = new ArrayList<>();
    private final List<Delivery> refused = new ArrayList<>();
    private @Nullable Mark mark;
    private long weight;
    private long lastSequence;

    void add(Entry entry) {
        weight += entry.weight();
        if (entry instanceof Delivery delivery) {
            (delivery.receipt() != null ? delivered : refused).add(delivery);
            lastSequence = delivery.sequence();
        } else if (entry instanceof Mark newest) {
            mark = newest;
        }
    }

    List<Delivery> delivered() {
        return delivered;
    }

    List<Delivery> refused() {
        return refused;
    }

    /** The newest position before which every row is settled. */
    @Nullable
    Mark mark() {
        return mark;
    }

    int rows() {
        return delivered.size() + refused.size();
    }

    long weight() {
        return weight;
    }

    long lastSequence() {
        return lastSequence;
    }
}
