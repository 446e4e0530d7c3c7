package dev.tailbox.bench.services.job;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** One attempt to place an order. It is taken if the caller was told so. */
public record Call(long order, long dueAt, long endedAt, boolean taken) {

    /** In microseconds of the epoch, which all processes of a run share. */
    public static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }
}
