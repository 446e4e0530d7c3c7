package dev.tailbox.system.scene;

import java.util.List;
import java.util.function.Supplier;

/** One outbox row, with what should become of it. Rows of one key are numbered in their commit order. */
public final class Row {
    public enum Fate {
        /** Not yet committed or rolled back, or removed by hand: it may arrive or not. */
        OPEN,
        COMMITTED,
        ROLLED_BACK,
        /** Committed, but it must wait in {@code tailbox_parked}. */
        PARKED;

        public void befalls(List<Row> rows) {
            rows.forEach(row -> row.fate = this);
        }
    }

    final String topic;
    final int number;
    final String key;
    final Supplier<String> payload;
    volatile Fate fate = Fate.OPEN;
    boolean arrived;

    Row(String topic, int number, String key, Supplier<String> payload) {
        this.topic = topic;
        this.number = number;
        this.key = key;
        this.payload = payload;
    }

    public String bizKey() {
        return topic + ":" + number;
    }

    @Override
    public String toString() {
        return bizKey() + " of key " + key;
    }
}
