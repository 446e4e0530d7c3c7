package dev.tailbox.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** What the person running the stack chose: a system property, else the variable of the same name in capitals. */
public final class Settings {
    /** The password of every server that was given none: the same within a JVM, unknown outside it. */
    static final String PASSWORD = UUID.randomUUID().toString().replace("-", "");

    private Settings() {}

    /** The project's root folder. */
    public static Path root() {
        return get("tailbox.root")
                .map(root -> Path.of(root).toAbsolutePath())
                .orElseThrow(() -> new StackException("Set the system property tailbox.root to the project's folder."));
    }

    /** Where installed servers are kept between runs. */
    static Path cache() {
        return get("tailbox.cache")
                .map(Path::of)
                .orElseGet(() -> get("xdg.cache.home")
                        .map(Path::of)
                        .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                        .resolve("tailbox"))
                .toAbsolutePath();
    }

    /** One of the choices, in any letter case; the first when the setting is absent. */
    static String choice(String name, String... choices) {
        String chosen = get(name).orElse(choices[0]).toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(chosen)) {
            throw new StackException("%s is '%s'. Use one of %s.".formatted(name, chosen, List.of(choices)));
        }
        return chosen;
    }

    public static Optional<String> get(String name) {
        String variable = name.toUpperCase(Locale.ROOT).replace('.', '_');
        return Optional.ofNullable(System.getProperty(name, System.getenv(variable)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }
}
