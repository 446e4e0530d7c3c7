package dev.tailbox.stack.cli;

import dev.tailbox.stack.StackException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description = "Write rows under random faults, on servers of its own, then check the promises.",
        showDefaultValues = true)
final class Soak implements Runnable {
    @Option(names = "--rows", description = "Rows to commit.")
    int rows = 500_000;

    @Option(names = "--faults", description = "Faults to inject.")
    int faults = 50;

    @Option(names = "--seed", description = "Repeats an earlier run's schedule; else a new one is drawn.")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Override
    public void run() {
        if (rows < 1 || faults < 0) {
            throw new StackException("--rows must be at least 1, and --faults at least 0.");
        }
        System.out.println("Building ...");
        Maven.run(
                "The soak failed. Its logs are in infra/system-tests/target/stack.",
                List.of(
                        "-pl",
                        "infra/system-tests",
                        "-Dtest=none",
                        "-Dsurefire.failIfNoSpecifiedTests=false",
                        "-Dit.test=FaultRunIT",
                        "-Dfailsafe.failIfNoSpecifiedTests=false",
                        "-Dtailbox.soak.rows=" + rows,
                        "-Dtailbox.soak.faults=" + faults,
                        "-Dtailbox.soak.seed=" + seed,
                        "verify"));
    }
}
