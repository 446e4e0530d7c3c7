package dev.tailbox.relay.mysql;

/** MySQL's clock, which stamps the commits, as seen from here. No time zone has a part in it. */
public final class ServerClock {
    private volatile long offsetMicros;

    public void synchronise(Session session) {
        long before = localMicros();
        long server = session.sql("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))")
                .query(Long.class)
                .single();
        offsetMicros = server - (before + localMicros()) / 2;
    }

    public long nowMicros() {
        return microsAt(System.nanoTime());
    }

    public long microsAt(long nanoTime) {
        return nanoTime / 1_000 + offsetMicros;
    }

    private static long localMicros() {
        return System.nanoTime() / 1_000;
    }
}
