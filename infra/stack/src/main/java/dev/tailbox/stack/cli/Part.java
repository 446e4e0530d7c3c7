package dev.tailbox.stack.cli;

import dev.tailbox.stack.CheckoutShop;
import dev.tailbox.stack.Shop;
import java.util.Arrays;
import java.util.List;

/** What {@code ./dev up} runs. */
enum Part {
    MYSQL("mysql", 13306),
    KAFKA("kafka", 19092),
    ORDER_APP(Shop.ORDER_APP, 8080),
    RELAY(Shop.RELAY, 8081),
    REWARD_CONSUMER(Shop.REWARD_CONSUMER, 8082),
    SAGA(CheckoutShop.SAGA, 8083),
    STOCK(CheckoutShop.STOCK, 8084),
    WALLET(CheckoutShop.WALLET, 8085);

    private final String label;
    private final int defaultPort;

    Part(String label, int defaultPort) {
        this.label = label;
        this.defaultPort = defaultPort;
    }

    static List<Part> all(boolean withCheckout) {
        return Arrays.stream(values())
                .filter(part -> withCheckout || part.compareTo(SAGA) < 0)
                .toList();
    }

    static List<Part> applications(boolean withCheckout) {
        return all(withCheckout).stream().filter(Part::isApplication).toList();
    }

    static Part named(String label) {
        return Arrays.stream(values())
                .filter(part -> part.label.equals(label))
                .findAny()
                .orElseThrow();
    }

    String module() {
        return CheckoutShop.moduleOf(label);
    }

    boolean isApplication() {
        return this != MYSQL && this != KAFKA;
    }

    int defaultPort() {
        return defaultPort;
    }

    /** As the command line spells it. */
    @Override
    public String toString() {
        return label;
    }
}
