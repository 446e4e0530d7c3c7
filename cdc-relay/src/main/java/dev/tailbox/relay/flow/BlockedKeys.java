package dev.tailbox.relay.flow;

import dev.tailbox.relay.flow.Refusal.Scope;
import dev.tailbox.relay.outbox.Lane;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The keys whose rows must not go straight to Kafka, because an earlier row is parked or about to be. Blocking too much
 * is safe, since such rows are sent from the parked table; so past a limit a whole lane is blocked, and memory stays
 * bounded.
 */
public final class BlockedKeys {
    public static final int MOST_KEYS = 100_000;

    private static final Refusal BEHIND_KEY =
            new Refusal(Scope.WAITING, "It waits behind an earlier row with the same topic and key.");
    private static final Refusal BEHIND_LANE =
            new Refusal(Scope.WAITING, "It waits behind the parked rows of its topic.");
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(1);

    private final Map<Lane, Block> lanes = new HashMap<>();
    private volatile boolean empty = true;
    private int keyCount;

    /** Each number is the place in the window of the last row that was turned away for that reason. */
    private static final class Block {
        private final Map<Long, Long> keys = new HashMap<>();
        private @Nullable Refusal whole;
        private long lastOfWhole;
        private @Nullable Refusal tooLarge;
        private long tooLargeFrom = Long.MAX_VALUE;
        private @Nullable Set<Long> holdAllBut;

        boolean holds(long key) {
            return holdAllBut != null && !holdAllBut.contains(key) && (whole != null || keys.containsKey(key));
        }
    }

    /** Why the row may not be sent, or null. A row that is turned away is counted among those its key waits for. */
    public @Nullable Refusal ahead(Delivery delivery) throws InterruptedException {
        return empty ? null : lookUp(delivery);
    }

    private synchronized @Nullable Refusal lookUp(Delivery delivery) throws InterruptedException {
        Lane lane = delivery.row().lane();
        Block block = lanes.get(lane);
        if (block == null || lane.topic().isEmpty()) {
            return null; // an illegal topic is refused for itself, every time
        }
        long key = delivery.row().keyHash();
        Deadline patience = Deadline.in(LONGEST_HOLD);
        while (block.holds(key) && !patience.hasPassed()) {
            TimeUnit.NANOSECONDS.timedWait(this, -patience.age().toNanos());
        }
        if (block.holds(key)) {
            block.holdAllBut = null;
        }
        Refusal refusal = block.whole;
        if (refusal == null && block.keys.containsKey(key)) {
            refusal = BEHIND_KEY;
        } else if (refusal == null && delivery.row().content().size() >= block.tooLargeFrom) {
            refusal = block.tooLarge;
        }
        if (refusal != null) {
            block(delivery, refusal);
        }
        return refusal;
    }

    /** Blocks the row's key, and whatever else the refusal holds for. */
    public synchronized void block(Delivery delivery, Refusal refusal) {
        Block block = blockOf(delivery.row().lane());
        long size = delivery.row().content().size();
        if (refusal.scope() == Scope.TOPIC) {
            block.whole = new Refusal(Scope.WAITING, refusal.reason());
        } else if (refusal.scope() == Scope.SIZE && size < block.tooLargeFrom) {
            block.tooLarge = refusal;
            block.tooLargeFrom = size;
        }
        if (block.whole != null || !add(block, delivery.row().keyHash(), delivery.sequence())) {
            block.lastOfWhole = Math.max(block.lastOfWhole, delivery.sequence());
        }
    }

    /** Blocks what an earlier term parked: these keys or, if they are not all, the whole lane. */
    public synchronized void restore(Lane lane, Set<Long> keys, boolean all) {
        Block block = blockOf(lane);
        keys.forEach(key -> add(block, key, 0));
        if (!all) {
            block.whole = BEHIND_LANE;
        }
    }

    /**
     * Makes rows that would join a queue which is nearly drained wait a moment, until {@link #release}. Otherwise a
     * busy key would always have one more row on its way to the parked table, and never come free.
     */
    public synchronized void hold(Lane lane, Set<Long> stuck) {
        blockOf(lane).holdAllBut = Set.copyOf(stuck);
    }

    /**
     * Frees the lane's keys that have nothing left to wait for.
     *
     * @param stuck every key that still has rows in the parked table
     * @param checkpointed the place in the window up to which refused rows had reached that table
     * @return false if other keys stay blocked too, for rows that have yet to reach it
     */
    public synchronized boolean release(Lane lane, Set<Long> stuck, long checkpointed) {
        Block block = blockOf(lane);
        keyCount -= block.keys.size();
        block.keys.entrySet().removeIf(key -> key.getValue() <= checkpointed && !stuck.contains(key.getKey()));
        keyCount += block.keys.size();
        if (block.lastOfWhole <= checkpointed) {
            block.whole = null;
        }
        if (block.whole == null) {
            stuck.forEach(key -> add(block, key, 0));
        }
        block.tooLargeFrom = Long.MAX_VALUE; // the topic's limit may have been raised
        notifyAll();
        if (block.whole == null && block.keys.isEmpty()) {
            lanes.remove(lane);
            empty = lanes.isEmpty();
        }
        return block.lastOfWhole <= checkpointed && stuck.containsAll(block.keys.keySet());
    }

    public synchronized void endHold(Lane lane) {
        Block block = lanes.get(lane);
        if (block != null) {
            block.holdAllBut = null;
        }
        notifyAll();
    }

    private boolean add(Block block, long key, long sequence) {
        if (!block.keys.containsKey(key)) {
            if (keyCount >= MOST_KEYS) {
                block.whole = block.whole == null ? BEHIND_LANE : block.whole;
                return false;
            }
            keyCount++;
        }
        block.keys.merge(key, sequence, Math::max);
        return true;
    }

    private Block blockOf(Lane lane) {
        empty = false;
        return lanes.computeIfAbsent(lane, unused -> new Block());
    }
}
