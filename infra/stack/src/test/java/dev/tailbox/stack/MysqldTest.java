package dev.tailbox.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MysqldTest {
    @TempDir
    Path bin;

    @TempDir
    Path cache;

    @Test
    void withNothingToRunItTheMessageNamesTheThreeWays() {
        assertThatThrownBy(() -> locate(null))
                .hasMessageContainingAll("Docker", "mysqld", "micromamba, mamba or conda");
    }

    @Test
    void mysqlOnThePathIsUsed() throws IOException {
        Path mysqld = script("mysqld", "echo '/usr/sbin/mysqld  Ver 8.0.39-0ubuntu0.22.04.1 for Linux on x86_64'");

        assertThat(locate(null).program()).isEqualTo(mysqld);
        assertThat(locate("8.0").version()).isEqualTo("8.0.39");
        assertThatThrownBy(() -> locate("8.0.3")).hasMessageContaining("Found no way");
    }

    @Test
    void mariaDbIsPassedOverAndCondaForgeIsAskedOnce() throws IOException {
        script("mysqld", "echo 'mysqld  Ver 10.11.6-MariaDB-0+deb12u1 for debian-linux-gnu on x86_64'");
        script("mamba", "mkdir \"$4\"; echo \"$@\" >> \"$0.calls\"");

        locate(null);
        Mysqld found = locate(null);

        assertThat(found.program().startsWith(cache)).isTrue();
        assertThat(Files.readAllLines(bin.resolve("mamba.calls")))
                .singleElement()
                .asString()
                .endsWith("--override-channels -c conda-forge mysql-server=8.4.2");
    }

    @Test
    void aFailedInstallIsReportedAndNotKept() throws IOException {
        script("conda", "mkdir \"$4\"; echo 'no such version'; exit 1");

        assertThatThrownBy(() -> locate("8.9")).hasMessageContaining("no such version");
        assertThatThrownBy(() -> locate("8.9")).hasMessageContaining("no such version");
    }

    private Mysqld locate(String version) {
        return Mysqld.locate(new Programs(bin.toString(), cache), version);
    }

    private Path script(String name, String body) throws IOException {
        Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
