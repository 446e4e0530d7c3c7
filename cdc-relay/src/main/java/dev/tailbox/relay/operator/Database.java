package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.mysql.Sessions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.stereotype.Component;

/** The operator's way to MySQL. */
@Component
public final class Database {
    private final DataSource pool;
    private final Sessions sessions;

    Database(DataSource pool, Sessions sessions) {
        this.pool = pool;
        this.sessions = sessions;
    }

    public <T> T read(Function<Session, T> query) {
        try (Connection connection = pool.getConnection()) {
            return query.apply(new Session(connection));
        } catch (SQLException e) {
            throw new DataAccessResourceFailureException("No connection", e);
        }
    }

    /** On a connection like a term's, so that an instance which freezes with a lease row locked is cut off in time. */
    <T> T write(Function<Session, T> change) {
        try (Session session = sessions.open()) {
            return change.apply(session);
        } catch (SQLException e) {
            throw new DataAccessResourceFailureException("No connection", e);
        }
    }

    /** Reads one of the relay's own times, which are UTC. */
    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
    }
}
