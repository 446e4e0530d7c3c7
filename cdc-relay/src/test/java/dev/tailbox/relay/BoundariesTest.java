package dev.tailbox.relay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class BoundariesTest {
    private static final JavaClasses RELAY = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tailbox.relay");

    @Test
    void debeziumStaysInBinlog() {
        confine(new String[] {"io.debezium..", "com.github.shyiko..", "org.apache.kafka.connect.."}, "..binlog..");
    }

    @Test
    void kafkaClientsStayInPublishAndTrace() {
        confine(new String[] {"org.apache.kafka.clients..", "org.springframework.kafka.."}, "..publish..", "..trace..");
    }

    @Test
    void theDeliveryPathHealthAndMetricsRunNoSql() {
        noClasses()
                .that()
                .resideInAnyPackage("..binlog..", "..flow..", "..publish..", "..health..", "..metrics..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.springframework\\.jdbc\\..*|.*\\.Sessions?")
                .check(RELAY);
    }

    @Test
    void theRelayUsesNoOtherModuleAndNoJpa() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("jakarta\\.persistence\\..*|dev\\.tailbox\\.(?!relay\\.).*")
                .check(RELAY);
    }

    @Test
    void dataMovesOneWay() {
        slices().matching("dev.tailbox.relay.(*)..").should().beFreeOfCycles().check(RELAY);
    }

    private static void confine(String[] types, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(types)
                .check(RELAY);
    }
}
