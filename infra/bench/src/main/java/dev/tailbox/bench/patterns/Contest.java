package dev.tailbox.bench.patterns;

import dev.tailbox.bench.patterns.servers.Site;
import dev.tailbox.bench.rig.Rig;
import dev.tailbox.bench.services.job.Load;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.StackException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Gives each pattern the machine to itself for one turn, and keeps going when a turn fails. */
public final class Contest {
    private final Plan plan;
    private final Path folder;
    private final Report report;
    private final long startedAt = System.nanoTime();

    public Contest(Plan plan, Path folder) {
        this.plan = plan;
        this.folder = folder;
        report = new Report(folder);
    }

    /** Whether every turn ended with its books right. */
    public boolean run() {
        System.out.println("The results and the logs go to " + folder);
        for (Pattern pattern : plan.patterns()) {
            try (var site = new Site(folder.resolve("jvms").resolve(pattern.toString()), plan.flags())) {
                takeTurn(pattern, site);
            } catch (StackException e) {
                say(pattern, "failed: " + e.getMessage());
                report.fail(pattern, String.valueOf(e.getMessage()));
            }
        }
        System.out.println("\n" + report.text());
        return !report.hasFailures();
    }

    private void takeTurn(Pattern pattern, Site site) {
        say(pattern, "starting its servers");
        MySql mysql = site.startMySql();
        report.describe(plan, Rig.describe(mysql.root().jdbc()));
        var shop = new Shop(pattern, site, mysql, plan.sync());
        say(pattern, "warming up");
        var loads = new Loads(shop);
        loads.prove();
        for (int left = plan.warmUp(); left > 0; left -= Plan.LONGEST_LOAD) {
            loads.measure(Plan.ACCOUNTS, Load.FLAT_OUT, Math.min(left, Plan.LONGEST_LOAD));
        }
        for (Scene scene : plan.scenes()) {
            if (scene == Scene.OUTAGE && shop.middleman().isEmpty()) {
                say(pattern, scene + ", left out: it has no server of its own");
                continue;
            }
            plan.repeatsOf(scene)
                    .quietest(() -> {
                        say(pattern, scene.toString());
                        return measureAndAudit(shop, scene);
                    })
                    .forEach(figures -> report.add(scene, pattern, figures));
        }
    }

    private Map<Figure, Double> measureAndAudit(Shop shop, Scene scene) {
        CpuTime before = CpuTime.now();
        Map<Figure, Double> figures = measure(shop, scene);
        figures.put(Figure.STOLEN, CpuTime.now().percentStolenSince(before));
        shop.audit();
        System.out.println("          " + Report.line(figures));
        return figures;
    }

    private Map<Figure, Double> measure(Shop shop, Scene scene) {
        var loads = new Loads(shop);
        var faults = new Faults(shop);
        return switch (scene) {
            case SPREAD -> loads.measure(Plan.ACCOUNTS, Load.FLAT_OUT, plan.window());
            case HOT -> loads.measure(1, Load.FLAT_OUT, plan.window());
            case STEADY -> {
                Map<Figure, Double> figures = loads.measure(Plan.ACCOUNTS, Plan.PACE, plan.window());
                figures.remove(Figure.TAKEN_RATE);
                figures.remove(Figure.FINISHED_RATE);
                yield figures;
            }
            case KILL -> faults.killTheWriter();
            case OUTAGE -> faults.takeDown(shop.middleman().orElseThrow());
        };
    }

    private void say(Pattern pattern, String progress) {
        Duration time = Duration.ofNanos(System.nanoTime() - startedAt);
        System.out.printf("[%2d:%02d] %s: %s%n", time.toMinutes(), time.toSecondsPart(), pattern, progress);
    }
}
