package dev.tailbox.stack;

import static dev.tailbox.stack.StackException.attempt;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server as a child process. */
final class NativeProcess implements Runner {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** For a JVM that lives for seconds on a small machine. */
    static final List<String> QUICK_START = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    private final ProcessBuilder command;
    private volatile @Nullable Process process;

    NativeProcess(List<String> command, Map<String, String> environment, Home home) {
        this.command = new ProcessBuilder(command)
                .directory(home.folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(home.log().toFile()));
        this.command.environment().putAll(environment);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Dismissing cannot fail.
    public void launch() {
        Process started = attempt("run " + command.command().get(0), command::start);
        Reaper reaper = Reaper.killing(started);
        started.onExit().thenRun(reaper::dismiss);
        process = started;
    }

    @Override
    public boolean running() {
        Process current = process;
        return current != null && current.isAlive();
    }

    @Override
    public void signal(String name) {
        Process current = process;
        if (current != null && current.isAlive()) {
            var kill = new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(current.pid()));
            attempt("send SIG" + name, () -> kill.start().waitFor());
        }
    }

    @Override
    public String peerHost() {
        return Ports.HOST;
    }
}
