package dev.tailbox.relay.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that has been read and not yet checkpointed, in the order read and bounded in bytes. Sources add, the
 * publisher takes what is unsent, and the checkpoint takes from the front what is settled: so a mark never leaves
 * before the rows ahead of it.
 */
public final class Window {
    private final long capacity;
    private final Runnable onLoad;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private List<Delivery> unsent = new ArrayList<>();
    private long weight;
    private long sequence;
    private boolean woken;
    private boolean closed;

    /** {@code onLoad} is told when the window fills far enough for an early checkpoint */
    public Window(long capacity, Runnable onLoad) {
        this.capacity = capacity;
        this.onLoad = onLoad;
    }

    /** Never waits, so the bound is passed by one batch at most if callers ask for room first. */
    public synchronized void add(List<Delivery> deliveries) {
        if (deliveries.isEmpty()) {
            return;
        }
        boolean wasLoaded = isLoaded();
        for (Delivery delivery : deliveries) {
            delivery.number(++sequence);
            entries.add(delivery);
            weight += delivery.weight();
        }
        unsent.addAll(deliveries);
        notifyAll();
        if (!wasLoaded && isLoaded()) {
            onLoad.run();
        }
    }

    public synchronized void add(Mark mark) {
        if (entries.peekLast() instanceof Mark) {
            weight -= entries.removeLast().weight();
        }
        entries.add(mark);
        weight += mark.weight();
    }

    public synchronized boolean hasRoom() {
        return weight < capacity;
    }

    public synchronized boolean isLoaded() {
        return weight >= capacity / 4;
    }

    public synchronized boolean isEmpty() {
        return entries.isEmpty();
    }

    public synchronized void awaitRoom() throws InterruptedException {
        while (!hasRoom() && !closed) {
            wait();
        }
    }

    /** Waits for rows to send. The list is empty after {@link #wake} or {@link #close}. */
    public synchronized List<Delivery> takeUnsent() throws InterruptedException {
        while (unsent.isEmpty() && !woken && !closed) {
            wait();
        }
        woken = false;
        List<Delivery> taken = unsent;
        unsent = new ArrayList<>();
        return taken;
    }

    /** Makes every row that is not settled unsent again, in its old order. */
    public synchronized void rewind() {
        unsent = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry instanceof Delivery delivery && !delivery.isSettled()) {
                unsent.add(delivery);
            }
        }
    }

    /** Takes from the front up to the first row that is not settled. They keep their room until {@link #release}. */
    public synchronized List<Entry> takeSettled(int most) {
        var settled = new ArrayList<Entry>();
        while (settled.size() < most && !entries.isEmpty() && entries.getFirst().isSettled()) {
            settled.add(entries.removeFirst());
        }
        return settled;
    }

    public synchronized void release(long bytes) {
        weight -= bytes;
        notifyAll();
    }

    /** The row at the front, if Kafka has yet to answer for it. */
    public synchronized @Nullable Delivery awaited() {
        return entries.peekFirst() instanceof Delivery delivery && !delivery.isSettled() ? delivery : null;
    }

    public synchronized void wake() {
        woken = true;
        notifyAll();
    }

    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
