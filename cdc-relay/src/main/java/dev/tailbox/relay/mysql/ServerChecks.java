package dev.tailbox.relay.mysql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the relay needs of the server. Each problem is named with its fix, and nothing is changed. */
public final class ServerChecks {
    private final Session session;
    private final String server;
    private final List<String> problems = new ArrayList<>();

    private ServerChecks(Session session, Endpoint endpoint) {
        this.session = session;
        this.server = endpoint.toString();
    }

    /**
     * The problems of the server itself; empty if there are none.
     *
     * @param outboxSchemas the schemas, beside the session's own, whose rows the binlog must hold
     */
    public static List<String> problems(Session session, Endpoint endpoint, Collection<String> outboxSchemas) {
        var checks = new ServerChecks(session, endpoint);
        checks.variables();
        checks.grants();
        if (session.schema().isEmpty()) {
            checks.problems.add("spring.datasource.url names no schema, so the relay has no place for its tables."
                    + " End it with the schema's name, as in jdbc:mysql://host:3306/shop.");
        }
        if (checks.problems.isEmpty()) {
            checks.filters(Stream.concat(Stream.of(session.schema()), outboxSchemas.stream()));
        }
        return checks.problems;
    }

    /** What the relay works around, but should not have to. */
    public static List<String> warnings(Session session, Endpoint endpoint) {
        String image = session.sql("SELECT @@global.binlog_row_image")
                .query(String.class)
                .single();
        return image.equalsIgnoreCase("FULL")
                ? List.of()
                : List.of(("binlog_row_image is %s on %s, so the binlog leaves out columns."
                                + " Run SET PERSIST binlog_row_image = 'FULL' and reconnect the writers.")
                        .formatted(image, endpoint));
    }

    private void filters(Stream<String> schemas) {
        BinlogEnd end = BinlogEnd.of(session);
        List<String> only = Arrays.asList(end.onlySchemas().split(",", -1));
        List<String> ignored = Arrays.asList(end.ignoredSchemas().split(",", -1));
        schemas.distinct()
                .filter(schema -> end.onlySchemas().isEmpty() ? ignored.contains(schema) : !only.contains(schema))
                .map(schema -> "The server keeps the schema " + schema + " out of its binlog."
                        + " Change binlog-do-db or binlog-ignore-db in my.cnf and restart MySQL.")
                .forEach(problems::add);
    }

    private void variables() {
        Map<String, String> global =
                session.sql("""
                        SHOW GLOBAL VARIABLES WHERE variable_name IN
                          ('version', 'log_bin', 'binlog_format', 'read_only')""").query((row, number) -> Map.entry(row.getString(1), row.getString(2))).list().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        String version = global.getOrDefault("version", "");
        if (version.contains("MariaDB") || version.matches("(5\\.|8\\.0\\.(\\d|1[0-6])(\\D|$)).*")) {
            problems.add("%s runs %s. The relay needs MySQL 8.0.17 or later.".formatted(server, version));
        }
        require(
                global,
                "log_bin",
                "ON",
                "there is no binlog to read",
                "Remove skip-log-bin and disable-log-bin from my.cnf and restart MySQL.");
        require(
                global,
                "binlog_format",
                "ROW",
                "the binlog holds no rows to relay",
                "Run SET PERSIST binlog_format = 'ROW' and reconnect the writers.");
        require(
                global,
                "read_only",
                "OFF",
                "the relay can neither hold its lease nor clean up",
                "Point spring.datasource.url at the primary or, if this is it, run SET GLOBAL read_only = OFF.");
    }

    private void require(Map<String, String> global, String name, String wanted, String consequence, String fix) {
        if (!wanted.equalsIgnoreCase(global.get(name))) {
            problems.add("%s is %s on %s, so %s. %s".formatted(name, global.get(name), server, consequence, fix));
        }
    }

    private void grants() {
        // Without FOR, this includes what the session's active roles give.
        String global = session.sql("SHOW GRANTS").query((row, number) -> row.getString(1)).list().stream()
                .filter(grant -> grant.startsWith("GRANT ") && grant.contains(" ON *.* "))
                .collect(Collectors.joining());
        List<String> missing = List.of("REPLICATION SLAVE", "REPLICATION CLIENT").stream()
                .filter(right -> !global.contains(right) && !global.contains("ALL PRIVILEGES"))
                .toList();
        if (!missing.isEmpty()) {
            problems.add("The user may not read the binlog of %s. Run GRANT %s ON *.* TO %s."
                    .formatted(server, String.join(", ", missing), session.account()));
        }
    }
}
