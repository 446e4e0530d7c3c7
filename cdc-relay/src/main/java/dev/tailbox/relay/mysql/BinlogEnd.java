package dev.tailbox.relay.mysql;

import org.springframework.dao.DataAccessException;

/** Where the server is writing its binlog, and which schemas it keeps out of it. */
public record BinlogEnd(String file, long offset, String onlySchemas, String ignoredSchemas) {

    public static BinlogEnd of(Session session) {
        try {
            return show(session, "SHOW BINARY LOG STATUS");
        } catch (DataAccessException e) {
            if (!MySqlError.SYNTAX.caused(e)) {
                throw e;
            }
            return show(session, "SHOW MASTER STATUS"); // its name before MySQL 8.2
        }
    }

    private static BinlogEnd show(Session session, String statement) {
        return session.sql(statement)
                .query((row, number) ->
                        new BinlogEnd(row.getString(1), row.getLong(2), row.getString(3), row.getString(4)))
                .single();
    }
}
