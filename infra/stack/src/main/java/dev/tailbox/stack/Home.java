package dev.tailbox.stack;

import static dev.tailbox.stack.StackException.attempt;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** One server's folder. The log always stays; the data stays only in a folder that the caller chose. */
public final class Home {
    private final Path folder;
    private final @Nullable Reaper reaper;

    private Home(Path folder, boolean kept) {
        this.folder = attempt("create " + folder, () -> Files.createDirectories(folder.toAbsolutePath()));
        this.reaper = kept ? null : Reaper.deleting(this.folder.resolve("data"));
    }

    /** A folder whose data outlives the server. */
    public static Home kept(Path folder) {
        return new Home(folder, true);
    }

    /** The chosen home, or a new one under {@code target/stack}. */
    static Home orTemporary(@Nullable Home chosen, String name) {
        if (chosen != null) {
            return chosen;
        }
        Path all = Path.of("target", "stack");
        return new Home(
                attempt("create " + all, () -> Files.createTempDirectory(Files.createDirectories(all), name + "-")),
                false);
    }

    public Path log() {
        return folder.resolve("output.log");
    }

    /** Deletes the data of a server that has stopped, wherever it is. */
    public void erase() {
        attempt("delete " + data(), () -> FileSystemUtils.deleteRecursively(data()));
        volume().filter(volume -> Docker.used()).ifPresent(Docker::removeVolume);
    }

    Path folder() {
        return folder;
    }

    Path data() {
        return folder.resolve("data");
    }

    /** The Docker volume that stands in for {@link #data()} in a kept home. */
    Optional<String> volume() {
        return reaper == null
                ? Optional.of("tailbox-%s-%08x".formatted(folder.getFileName(), folder.hashCode()))
                : Optional.empty();
    }

    void leave() {
        if (reaper != null) {
            erase();
            reaper.dismiss();
        }
    }
}
