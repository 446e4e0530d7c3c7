package dev.tailbox.wallet;

import dev.tailbox.operator.Peer;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of the wallets.
 *
 * @param freezeTimeout how long money stays frozen with no confirm or cancel
 * @param checkouts the checkout saga
 */
@ConfigurationProperties(prefix = "wallet", ignoreUnknownFields = false)
record WalletSettings(
        @DefaultValue("10m") Duration freezeTimeout,
        @NestedConfigurationProperty Peer checkouts) {

    WalletSettings {
        Assert.isTrue(
                freezeTimeout.toSeconds() >= 1 && freezeTimeout.toDays() < 365,
                "wallet.freeze-timeout must be at least 1s and under 365d");
    }
}
