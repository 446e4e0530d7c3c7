package dev.tailbox.bench.patterns;

import static dev.tailbox.stack.StackException.attempt;

import dev.tailbox.bench.patterns.servers.Middleman;
import dev.tailbox.bench.services.job.Call;
import dev.tailbox.bench.services.job.Load;
import dev.tailbox.bench.services.job.Order;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The two faults. What died is started again by the benchmark, and every time counts from that moment. */
record Faults(Shop shop) {
    private static final int LEAD_IN_SECONDS = 1;

    Map<Figure, Double> killTheWriter() {
        long id = shop.newIds();
        shop.placeLastOrder(new Order(id, 0));
        Map<Figure, Double> figures = recover(shop::restartWriter, id);
        boolean kept = shop.books().has(id);
        figures.put(Figure.KEPT, kept ? 1.0 : 0.0);
        figures.put(Figure.UNDONE, kept ? 0.0 : 1.0);
        return figures;
    }

    /** Orders come at a steady pace from just before the kill until the restart. */
    Map<Figure, Double> takeDown(Middleman middleman) {
        var load = new Load(shop.newIds(), Plan.ACCOUNTS, Plan.PACE, LEAD_IN_SECONDS + Plan.OUTAGE_SECONDS);
        Future<List<Call>> calls = inBackground(() -> shop.place(load));
        pause(LEAD_IN_SECONDS);
        middleman.kill();
        long killedAt = Call.now();
        pause(Plan.OUTAGE_SECONDS);
        long restartedAt = Call.now();
        Map<Figure, Double> figures = recover(middleman::start, load.firstId(), calls);
        List<Call> meanwhile = attempt("place orders in the outage", calls::get).stream()
                .filter(call -> call.dueAt() >= killedAt && call.dueAt() < restartedAt)
                .toList();
        long taken = meanwhile.stream().filter(Call::taken).count();
        figures.put(Figure.TAKEN, (double) taken);
        figures.put(Figure.REFUSED, (double) (meanwhile.size() - taken));
        figures.put(Figure.CALLER_P50, Loads.latencies(meanwhile, Call::endedAt).getValueAtPercentile(50) / 1e3);
        return figures;
    }

    private Map<Figure, Double> recover(Runnable restart, long firstId, Future<?>... underWay) {
        long start = Call.now();
        Future<Map<Figure, Double>> service = inBackground(() -> {
            var figures = new EnumMap<Figure, Double>(Figure.class);
            restart.run();
            figures.put(Figure.BACK, seconds(start, Call.now()));
            Patience.await("the next order", shop::takesAnOrder);
            figures.put(Figure.NEXT_ORDER, seconds(start, Call.now()));
            return figures;
        });
        long consistentAt;
        Map<Figure, Double> figures;
        try {
            consistentAt = awaitConsistency(firstId, List.of(underWay));
        } finally {
            // Also after a failure, so that nothing is launched once the site is closed.
            figures = attempt("restart after the fault", service::get);
        }
        figures.put(Figure.CONSISTENT, seconds(start, consistentAt));
        Patience.await("the next order's effect", () -> shop.books().agree(firstId, Long.MAX_VALUE) && !shop.isBusy());
        return figures;
    }

    /** The moment since which the schemas have agreed. It is final only once nothing is left that could be undone. */
    private long awaitConsistency(long firstId, List<Future<?>> underWay) {
        var since = new AtomicLong();
        Patience.await("the orders and their effects to agree", () -> {
            boolean settled = underWay.stream().allMatch(Future::isDone) && !shop.isBusy();
            if (!shop.books().agree(firstId, firstId + Shop.IDS - 1)) {
                since.set(0);
                return false;
            }
            since.compareAndSet(0, Call.now());
            return settled;
        });
        return since.get();
    }

    /** To a tenth, which is about how closely the books are watched. */
    private static double seconds(long fromMicros, long toMicros) {
        return Math.round((toMicros - fromMicros) / 1e5) / 10.0;
    }

    private static void pause(int seconds) {
        attempt("wait", () -> {
            TimeUnit.SECONDS.sleep(seconds);
            return true;
        });
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        var task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
