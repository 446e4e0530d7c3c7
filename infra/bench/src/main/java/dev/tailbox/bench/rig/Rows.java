package dev.tailbox.bench.rig;

import java.util.Random;

/** The messages of a workload. Each follows from its number, so the checker needs no copy of what was written. */
public record Rows(String topic, int payloadBytes) {
    /** Starts the biz_key of a measured row. Any other row only asks whether a relay is delivering. */
    static final String PREFIX = "m-";

    static final int KEYS = 1_000;
    static final String KEY_PREFIX = "customer-";

    public static String bizKey(int number) {
        return PREFIX + number;
    }

    public static String key(int number) {
        return KEY_PREFIX + number % KEYS;
    }

    /** JSON, in ASCII. */
    public String payload() {
        var text = new StringBuilder("{\"note\":\"");
        new Random(1).ints(payloadBytes - text.length() - 2L, 'a', 'z' + 1).forEach(text::appendCodePoint);
        return text.append("\"}").toString();
    }
}
