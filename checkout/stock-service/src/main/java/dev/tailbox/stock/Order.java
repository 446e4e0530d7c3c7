package dev.tailbox.stock;

import java.util.List;
import org.springframework.util.Assert;

/** The payload of deduct and restock. */
record Order(String orderId, List<Item> items) {

    record Item(String sku, int quantity) {

        Item {
            Assert.hasLength(sku, "sku is missing");
            Assert.isTrue(quantity > 0, "quantity must be positive");
        }
    }

    Order {
        Assert.hasLength(orderId, "orderId is missing");
        Assert.notEmpty(items, "items is missing or empty");
    }
}
