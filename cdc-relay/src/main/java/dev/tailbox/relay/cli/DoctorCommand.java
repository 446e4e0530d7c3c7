package dev.tailbox.relay.cli;

import dev.tailbox.relay.doctor.Doctor;
import dev.tailbox.relay.doctor.Findings;
import dev.tailbox.relay.mysql.Migrations;
import dev.tailbox.relay.mysql.Sessions;
import dev.tailbox.relay.publish.KafkaClients;
import java.io.PrintStream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/** The relay's settings and clients, with no term and no web server. It is no component, so the relay never scans it. */
@ConfigurationPropertiesScan("dev.tailbox.relay")
@Import({SettingsCheck.class, Sessions.class, Migrations.class, KafkaClients.class, Doctor.class})
@ImportAutoConfiguration({SslAutoConfiguration.class, DataSourceAutoConfiguration.class, KafkaAutoConfiguration.class})
final class DoctorCommand {
    static int run(String[] arguments, PrintStream out) {
        ConfigurableApplicationContext context;
        try {
            context = new SpringApplicationBuilder(DoctorCommand.class)
                    .web(WebApplicationType.NONE)
                    .logStartupInfo(false)
                    .run(arguments);
        } catch (RuntimeException e) {
            out.println("PROBLEM  The relay would not start with these settings. The log above says why.");
            return 1;
        }
        try (context) {
            var findings = new Findings(out);
            context.getBean(Doctor.class).examine(findings);
            return findings.conclude();
        }
    }
}
