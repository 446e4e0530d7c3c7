package dev.tailbox.stock;

import dev.tailbox.operator.Peer;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;

/**
 * Settings of the stock.
 *
 * @param checkouts the checkout saga
 */
@ConfigurationProperties(prefix = "stock", ignoreUnknownFields = false)
record StockSettings(@NestedConfigurationProperty Peer checkouts) {}
