package dev.tailbox.bench.patterns;

import dev.tailbox.bench.patterns.servers.Middleman;
import dev.tailbox.bench.patterns.servers.Program;
import dev.tailbox.bench.patterns.servers.Site;
import dev.tailbox.bench.rig.Jvm;
import dev.tailbox.bench.services.job.Call;
import dev.tailbox.bench.services.job.Control;
import dev.tailbox.bench.services.job.Database;
import dev.tailbox.bench.services.job.Load;
import dev.tailbox.bench.services.job.Order;
import dev.tailbox.bench.services.job.Wire;
import dev.tailbox.stack.Http;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.Ports;
import dev.tailbox.stack.Settings;
import dev.tailbox.stack.StackException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** One pattern, running: its services and servers, on the two schemas of a new MySQL. */
final class Shop {
    /** Each load has this many ids to itself. */
    static final long IDS = 100_000_000;

    private final Pattern pattern;
    private final Site site;
    private final Books books;
    private final Optional<Middleman> middleman;
    private final int writerPort = Ports.free();
    private final int effectsPort;
    private final Program writer;
    private final AtomicLong ids = new AtomicLong();
    private final Set<Long> taken = ConcurrentHashMap.newKeySet();

    Shop(Pattern pattern, Site site, MySql mysql, boolean sync) {
        this.pattern = pattern;
        this.site = site;
        books = site.own(new Books(mysql));
        middleman = pattern.startMiddleman(site, sync);
        effectsPort = pattern.consumer().isPresent() ? Ports.free() : writerPort;
        writer = service("writer", pattern.writer(), writerPort);
        Optional<Program> consumer = pattern.consumer().map(main -> service("consumer", main, effectsPort));
        writer.awaitPort(writerPort);
        if (pattern == Pattern.TAILBOX) {
            startRelay();
        }
        consumer.ifPresent(program -> program.awaitPort(effectsPort));
    }

    private Program service(String name, String main, int port) {
        Path logSettings = Settings.root().resolve("infra/bench/src/main/resources");
        var environment = new HashMap<>(
                Map.of("CLASSPATH", Jvm.classpath("infra/bench/services") + File.pathSeparator + logSettings));
        Map.of(
                        Wire.PORT, Integer.toString(port),
                        Wire.ORDERS_URL, books.orders().url(),
                        Wire.POINTS_URL, books.points().url(),
                        Wire.USER, books.orders().username(),
                        Wire.PASSWORD, books.orders().password(),
                        Wire.SERVER, middleman.map(Middleman::address).orElse(""),
                        Wire.DATA, site.data(name).toString())
                .forEach((wire, value) -> environment.put(wire.variable(), value));
        return Program.launch(site, name, List.of(main), environment);
    }

    /** The jar as it is shipped, with nothing set but addresses and logins. */
    private void startRelay() {
        int port = Ports.free();
        var arguments = new ArrayList<>(List.of(
                "-jar",
                Settings.root().resolve("cdc-relay/target/cdc-relay.jar").toString()));
        arguments.add("--server.port=" + port);
        arguments.add(
                "--spring.kafka.bootstrap-servers=" + middleman.orElseThrow().address());
        arguments.add("--spring.datasource.url=" + books.orders().url() + Database.OPTIONS);
        arguments.add("--spring.datasource.username=" + books.orders().username());
        String password = books.orders().password();
        Program.launch(
                        site,
                        "relay",
                        arguments,
                        Map.of("SPRING_DATASOURCE_PASSWORD", password, "SPRING_SECURITY_USER_PASSWORD", password))
                .awaitPort(port);
    }

    Books books() {
        return books;
    }

    Optional<Middleman> middleman() {
        return middleman;
    }

    boolean isBusy() {
        return pattern.isBusy(books);
    }

    /** The first of {@link #IDS} unused ids. */
    long newIds() {
        return ids.addAndGet(IDS);
    }

    /** Returns when every caller has its answer. */
    List<Call> place(Load load) {
        List<Call> calls = post(writerPort, Control.LOAD, load, new TypeReference<>() {});
        calls.stream().filter(Call::taken).forEach(call -> taken.add(call.order()));
        return calls;
    }

    /** One order for the hot account. */
    boolean takesAnOrder() {
        return place(new Load(newIds(), 1, 1, 1)).get(0).taken();
    }

    /** When each effect since the last call became visible, by order. */
    Map<Long, Long> takeEffectTimes() {
        return post(effectsPort, Control.EFFECTS, "", new TypeReference<>() {});
    }

    /** Returns when the writer has died, which it does at this order's commit. */
    void placeLastOrder(Order order) {
        Http.Answer answer;
        try {
            answer = Http.to(writerPort).post(Control.LAST_ORDER, order.json());
        } catch (StackException e) {
            if (!books.has(order.id())) {
                throw new StackException("The writer did not commit its last order", e);
            }
            writer.close();
            return;
        }
        throw new StackException("The writer outlived its last order: " + answer.body());
    }

    void restartWriter() {
        writer.relaunch();
        writer.awaitPort(writerPort);
    }

    void audit() {
        books.audit(taken);
    }

    private static <T> T post(int port, String route, Object body, TypeReference<T> type) {
        Http.Answer answer = Http.to(port).post(route, JsonMapper.shared().writeValueAsString(body));
        if (answer.status() != 200) {
            throw new StackException(route + " failed: " + answer.body());
        }
        return JsonMapper.shared().readValue(answer.body(), type);
    }
}
