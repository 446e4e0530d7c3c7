package dev.tailbox.bench.rig;

import static dev.tailbox.stack.StackException.attempt;

import dev.tailbox.stack.Settings;
import dev.tailbox.stack.StackException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.awaitility.Awaitility;

/** A Java program that is measured from outside. Its folder holds its log and whatever else it writes. */
public final class Jvm implements AutoCloseable {
    /** It has to cover a cold start, which takes over a minute on two cores that other tests share. */
    private static final Duration SILENCE = Duration.ofMinutes(5);

    private final Path log;
    private final Process process;
    private final Thread killer;
    private final long launchedAt = System.currentTimeMillis();

    /** The arguments follow the flags: {@code -jar} and a file, or a class and its own arguments. */
    public Jvm(Path folder, List<String> flags, List<String> arguments, Map<String, String> environment) {
        log = folder.resolve("output.log");
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(flags);
        command.addAll(arguments);
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = attempt("start a JVM in " + folder, builder::start);
        killer = new Thread(process.toHandle()::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killer);
    }

    /** The classes of a module, and the jars that its build has listed. */
    public static String classpath(String module) {
        Path target = Settings.root().resolve(module).resolve("target");
        Path list = target.resolve("classpath");
        return target.resolve("classes")
                + File.pathSeparator
                + attempt("read " + list, () -> Files.readString(list)).strip();
    }

    /** In milliseconds of the epoch, as Kafka's timestamps are. */
    public long launchedAt() {
        return launchedAt;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** The most memory that has been resident since the launch. */
    public double peakMegabytes() {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        return attempt("read " + status, () -> Files.readAllLines(status)).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .findFirst()
                .orElseThrow(() -> failure("The JVM has ended"));
    }

    /** Waits until the count has reached the goal, however long that takes, as long as the count moves. */
    public void awaitCount(String what, long goal, Callable<Long> count) {
        var last = new AtomicLong(-1);
        var movedAt = new AtomicLong();
        Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .forever()
                .until(() -> {
                    long now = count.call();
                    if (last.getAndSet(now) != now) {
                        movedAt.set(System.nanoTime());
                    } else if (!process.isAlive() || System.nanoTime() - movedAt.get() > SILENCE.toNanos()) {
                        throw failure("The JVM %s while waiting for %s, at %d of %d"
                                .formatted(process.isAlive() ? "stalled" : "ended", what, now, goal));
                    }
                    return now >= goal;
                });
    }

    public void await(String what, BooleanSupplier condition) {
        awaitCount(what, 1, () -> condition.getAsBoolean() ? 1L : 0L);
    }

    private StackException failure(String what) {
        return new StackException(what + ". See " + log);
    }

    /** With SIGTERM first, so that positions are saved and flight recordings written. */
    @Override
    public void close() {
        process.destroy();
        if (!attempt("stop a JVM", () -> process.waitFor(30, TimeUnit.SECONDS))) {
            attempt("kill a JVM", () -> process.destroyForcibly().waitFor());
        }
        Runtime.getRuntime().removeShutdownHook(killer);
    }
}
