package dev.tailbox.relay.flow;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Lets any thread end a term, or wake its thread. The first reason counts; later ones are its consequences. */
public final class Ending {
    private final AtomicReference<@Nullable Reason> reason = new AtomicReference<>();
    private final Semaphore wakeUps = new Semaphore(0);

    public void end(Reason why) {
        reason.compareAndSet(null, why);
        wake();
    }

    public @Nullable Reason reason() {
        return reason.get();
    }

    public boolean hasEnded() {
        return reason.get() != null;
    }

    public void wake() {
        wakeUps.release();
    }

    public void pause(Duration most) throws InterruptedException {
        if (wakeUps.tryAcquire(most.toNanos(), TimeUnit.NANOSECONDS)) {
            wakeUps.drainPermits();
        }
    }
}
