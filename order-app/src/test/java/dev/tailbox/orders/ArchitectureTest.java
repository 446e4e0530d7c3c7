package dev.tailbox.orders;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.springframework.util.ClassUtils;

class ArchitectureTest {
    private final JavaClasses app = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackagesOf(OrderApplication.class);

    @Test
    void hasNoKafkaClient() {
        noClasses().should().dependOnClassesThat().resideInAPackage("..kafka..").check(app);
        assertThat(ClassUtils.isPresent("org.apache.kafka.clients.producer.Producer", null))
                .isFalse();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.tailbox.orders.(*)..").should().beFreeOfCycles().check(app);
    }
}
