package dev.tailbox.relay.term;

import dev.tailbox.relay.health.RelayState;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.mysql.Migrations;
import dev.tailbox.relay.publish.KafkaClients;
import dev.tailbox.relay.publish.KafkaProbe;
import dev.tailbox.relay.settings.RelaySettings;
import org.springframework.stereotype.Component;

/** What outlives a term. */
@Component
record Surroundings(
        RelaySettings settings,
        Migrations migrations,
        KafkaClients kafka,
        KafkaProbe probe,
        RelayState state,
        Meters meters) {}
