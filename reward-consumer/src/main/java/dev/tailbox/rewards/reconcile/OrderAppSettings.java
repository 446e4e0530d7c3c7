package dev.tailbox.rewards.reconcile;

import java.net.URI;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The way to the order app's feed.
 *
 * @param url the order app's address
 * @param username its operator's name
 * @param password its operator's password
 * @param timeout the longest wait for a connection or an answer
 */
@ConfigurationProperties(prefix = "rewards.orders", ignoreUnknownFields = false)
record OrderAppSettings(
        @DefaultValue("http://127.0.0.1:8080") URI url,
        @DefaultValue("user") String username,
        @DefaultValue("") String password,
        @DefaultValue("10s") Duration timeout) {

    OrderAppSettings {
        Assert.isTrue(
                String.valueOf(url.getScheme()).matches("(?i)https?") && url.getRawAuthority() != null,
                "rewards.orders.url must start with http:// or https://");
        Assert.isTrue(
                !url.getRawAuthority().contains("@"),
                "Give the login in rewards.orders.username and rewards.orders.password, not in the URL");
    }

    @Override
    public String toString() {
        return username + " at " + url;
    }
}
