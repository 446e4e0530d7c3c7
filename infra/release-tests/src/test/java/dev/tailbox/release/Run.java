package dev.tailbox.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end. */
record Run(int status, String output) {
    static Run in(Path folder, String... command) throws Exception {
        Path log = Files.createTempFile("tailbox-run", ".log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", command[0])
                    .isTrue();
            return new Run(process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }

    /** What it printed, if it ended with this status. */
    String expect(int wanted) {
        assertThat(status).as(output).isEqualTo(wanted);
        return output;
    }
}
