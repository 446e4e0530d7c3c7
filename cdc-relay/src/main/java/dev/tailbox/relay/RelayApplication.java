package dev.tailbox.relay;

import dev.tailbox.relay.cli.Commands;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Delivers outbox rows to Kafka by reading the binlog. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class RelayApplication {
    public static void main(String[] args) {
        if (Commands.areOnlySettings(args)) {
            SpringApplication.run(RelayApplication.class, args);
        } else {
            System.exit(new Commands(System.out, System.err).run(args));
        }
    }
}
