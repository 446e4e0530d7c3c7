package dev.tailbox.relay.outbox;

import org.jspecify.annotations.Nullable;

/** A row's headers and payload or, where they are too large for Kafka, only their size. */
public final class Content {
    private final byte @Nullable [] headers;
    private final byte @Nullable [] payload;
    private final long size;
    private final boolean oversize;

    private Content(byte @Nullable [] headers, byte @Nullable [] payload, long size, boolean oversize) {
        this.headers = headers;
        this.payload = payload;
        this.size = size;
        this.oversize = oversize;
    }

    public static Content of(byte @Nullable [] headers, byte @Nullable [] payload) {
        long size = (headers == null ? 0L : headers.length) + (payload == null ? 0L : payload.length);
        return new Content(headers, payload, size, false);
    }

    /** Content that stays in MySQL, so that no row can fill the heap. */
    public static Content oversize(long size) {
        return new Content(null, null, size, true);
    }

    public byte @Nullable [] headers() {
        return headers;
    }

    public byte @Nullable [] payload() {
        return payload;
    }

    public long size() {
        return size;
    }

    public boolean isOversize() {
        return oversize;
    }

    public long bytesHeld() {
        return oversize ? 0 : size;
    }
}
