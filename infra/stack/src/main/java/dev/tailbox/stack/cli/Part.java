package dev.tailbox.stack.cli;

import dev.tailbox.stack.Shop;
import java.util.Arrays;
import java.util.List;

/** What {@code ./dev up} runs. */
enum Part {
    MYSQL("mysql", 13306),
    KAFKA("kafka", 19092),
    ORDER_APP(Shop.ORDER_APP, 8080),
    RELAY(Shop.RELAY, 8081),
    REWARD_CONSUMER(Shop.REWARD_CONSUMER, 8082);

    private final String label;
    private final int defaultPort;

    Part(String label, int defaultPort) {
        this.label = label;
        this.defaultPort = defaultPort;
    }

    static List<Part> applications() {
        return Arrays.stream(values()).filter(Part::isApplication).toList();
    }

    boolean isApplication() {
        return this != MYSQL && this != KAFKA;
    }

    int defaultPort() {
        return defaultPort;
    }

    /** As the command line spells it; for an application, also its module. */
    @Override
    public String toString() {
        return label;
    }
}
