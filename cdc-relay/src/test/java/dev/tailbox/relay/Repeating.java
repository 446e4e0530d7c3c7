package dev.tailbox.relay;

import java.util.concurrent.CompletableFuture;

/** Does one step after another on a thread of its own. Closing lets the last step finish, and throws what one threw. */
final class Repeating implements AutoCloseable {
    private final CompletableFuture<Void> done;
    private volatile boolean stopped;

    Repeating(Runnable step) {
        done = CompletableFuture.runAsync(
                () -> {
                    while (!stopped) {
                        step.run();
                    }
                },
                work -> new Thread(work).start());
    }

    @Override
    public void close() {
        stopped = true;
        done.join();
    }
}
