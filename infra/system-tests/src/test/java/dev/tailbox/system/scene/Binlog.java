package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;

import dev.tailbox.stack.MySql;
import java.util.List;

/** What an administrator can do to a server's binlog. */
public record Binlog(MySql mysql) {
    public List<String> files() {
        return mysql.root()
                .jdbc()
                .sql("SHOW BINARY LOGS")
                .query((row, number) -> row.getString(1))
                .list();
    }

    public String newestFile() {
        List<String> files = files();
        return files.get(files.size() - 1);
    }

    /** Removes all that has been logged so far. */
    public void purge() {
        mysql.root().execute("FLUSH BINARY LOGS");
        await("the purge").ignoreExceptions().until(() -> {
            // MySQL keeps a file that a reader has open, even a reader whose client is gone.
            readers().forEach(id -> mysql.root().execute("KILL " + id));
            mysql.root().execute("PURGE BINARY LOGS TO '" + newestFile() + "'");
            return files().size() == 1;
        });
    }

    /** Starts again from file 1 and GTID 1, so that old positions name new events. */
    public void reset() {
        String version =
                mysql.root().jdbc().sql("SELECT VERSION()").query(String.class).single();
        mysql.root().execute(version.startsWith("8.0.") ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS");
    }

    /** The sessions that are being sent the binlog. */
    public List<Long> readers() {
        return mysql.root()
                .jdbc()
                .sql("SELECT id FROM performance_schema.processlist WHERE command LIKE 'Binlog Dump%'")
                .query(Long.class)
                .list();
    }
}
