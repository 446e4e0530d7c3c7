package dev.tailbox.relay.parking;

import dev.tailbox.relay.flow.BlockedKeys;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Refusal;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.outbox.Lane;
import dev.tailbox.relay.parking.ParkedQueue.Place;
import dev.tailbox.relay.parking.ParkedQueue.Retry;
import dev.tailbox.relay.publish.Publisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One walk over a lane's parked rows, oldest first and a page at a time. A key is stuck from its first row that is
 * refused or not yet due, and its later rows are passed over. The walk has a publisher of its own, so a refusal
 * disturbs nothing that is flowing.
 */
final class Pass implements AutoCloseable {
    private static final int PAGE = 2_000;
    private static final long PAGE_BYTES = 2 << 20;
    private static final int MOST_RELEASES = 10;

    private final Retries.Context context;
    private final ParkedQueue queue;
    private final Lane lane;
    private final Window window = new Window(Long.MAX_VALUE, () -> {});
    private final Set<Long> stuck = new HashSet<>();
    private @Nullable Publisher publisher;
    private List<Retry> inFlight = List.of();
    private Deadline lastProgress = Deadline.now();
    private long cursor;
    private long delivered;
    private int releases;
    private boolean holding;
    private boolean topicRefused;
    private boolean done;
    private @Nullable Deadline nextDue;

    Pass(Retries.Context context, ParkedQueue queue, Lane lane) {
        this.context = context;
        this.queue = queue;
        this.lane = lane;
    }

    /** Does one short step, and tells whether there was one to do. */
    boolean step() {
        if (inFlight.isEmpty()) {
            if (holding) {
                context.checkpoints().checkpointNow();
            }
            readPage();
            return !holding;
        }
        if (!window.takeSettled(Integer.MAX_VALUE).isEmpty()) {
            lastProgress = Deadline.now();
        }
        if (!window.isEmpty()) {
            return false;
        }
        settlePage();
        return true;
    }

    private void readPage() {
        // The first page is one row: if the topic is still refused, that is all there is to learn.
        int most = cursor == 0 ? 1 : PAGE;
        List<Place> places = queue.after(lane, cursor, most);
        List<Long> chosen = choose(places);
        boolean atEnd = places.size() < most;
        if (atEnd && delivered > 0) {
            holding = true;
            context.blocked().hold(lane, stuck);
        }
        if (!chosen.isEmpty()) {
            send(queue.load(chosen));
        } else if (atEnd) {
            boolean free =
                    context.blocked().release(lane, stuck, context.checkpoints().checkpointed());
            done = free || !holding || ++releases >= MOST_RELEASES;
        }
        done |= inFlight.isEmpty() && stuck.size() >= BlockedKeys.MOST_KEYS;
    }

    private List<Long> choose(List<Place> places) {
        var chosen = new ArrayList<Long>();
        long bytes = 0;
        for (int i = 0; i < places.size() && bytes < PAGE_BYTES; i++) {
            Place place = places.get(i);
            cursor = place.seq();
            if (stuck.contains(place.keyHash())) {
                continue;
            }
            if (place.untilDue().toMillis() > 0) {
                stick(place.keyHash(), place.untilDue());
            } else {
                chosen.add(place.seq());
                bytes += Math.min(place.size(), queue.maxBytes());
            }
        }
        return chosen;
    }

    private void send(List<Retry> retries) {
        if (publisher == null) {
            publisher = context.publishers().apply(window);
        }
        inFlight = retries;
        lastProgress = Deadline.now();
        window.add(retries.stream().map(Retry::delivery).toList());
    }

    private void settlePage() {
        List<Retry> page = inFlight;
        inFlight = List.of();
        List<Retry> sent = page.stream()
                .filter(retry -> retry.delivery().receipt() != null)
                .toList();
        context.checkpoints().retried(sent.stream().map(Retry::delivery).toList(), () -> {
            context.parked().remove(sent.stream().map(Retry::seq).toList());
            page.forEach(this::noteRefusal);
        });
        delivered += sent.size();
        done = topicRefused;
    }

    private void noteRefusal(Retry retry) {
        Delivery delivery = retry.delivery();
        Refusal refusal = delivery.refusal();
        if (refusal != null && refusal.wasTried()) {
            stick(delivery.row().keyHash(), context.parked().refusedAgain(retry.seq(), delivery.attempts(), refusal));
            topicRefused |= refusal.scope() == Refusal.Scope.TOPIC;
        } else if (refusal != null) {
            stuck.add(delivery.row().keyHash());
        }
    }

    private void stick(long key, Duration wait) {
        stuck.add(key);
        Deadline due = Deadline.in(wait);
        nextDue = nextDue == null || due.compareTo(nextDue) < 0 ? due : nextDue;
    }

    /** How long Kafka has not answered for the page in flight. */
    Duration silence() {
        return inFlight.isEmpty() ? Duration.ZERO : lastProgress.age();
    }

    boolean isDone() {
        return done;
    }

    long delivered() {
        return delivered;
    }

    boolean topicWasRefused() {
        return topicRefused;
    }

    /** When the first stuck key may be tried again; null if none is stuck. */
    @Nullable
    Deadline nextDue() {
        return nextDue;
    }

    @Override
    public void close() {
        context.blocked().endHold(lane);
        if (publisher != null) {
            publisher.close();
        }
    }
}
