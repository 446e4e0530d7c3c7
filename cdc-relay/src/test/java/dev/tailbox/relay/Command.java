package dev.tailbox.relay;

import dev.tailbox.relay.cli.Commands;
import dev.tailbox.stack.Kafka;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.stream.Stream;

/** The outcome of one of the jar's commands, run in this JVM. */
record Command(int status, String output) {
    static Command run(String... arguments) {
        var output = new ByteArrayOutputStream();
        var stream = new PrintStream(output);
        return new Command(new Commands(stream, stream).run(arguments), output.toString());
    }

    /** With settings as {@link Shop#start} takes them. */
    static Command doctor(Shop shop, String... settings) {
        var all = new HashMap<>(shop.login.springProperties());
        all.putAll(Kafka.shared().springProperties());
        Stream.of(settings)
                .map(setting -> setting.replaceFirst("^\\.", "tailbox.relay.").split("=", 2))
                .forEach(parts -> all.put(parts[0], parts[1]));
        return run(Stream.concat(Stream.of("doctor"), all.entrySet().stream().map(setting -> "--" + setting))
                .toArray(String[]::new));
    }
}
