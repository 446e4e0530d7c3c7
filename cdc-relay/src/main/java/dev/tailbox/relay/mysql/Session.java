package dev.tailbox.relay.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** One connection, used by one thread. A term has only this one: after a failover an id can name another row. */
public final class Session implements AutoCloseable {
    private final Connection connection;
    private final JdbcTemplate template;
    private final JdbcTemplate streaming;
    private final JdbcClient client;
    private final TransactionTemplate transaction;

    public Session(Connection connection) {
        this.connection = connection;
        var source = new SingleConnectionDataSource(connection, true);
        template = new JdbcTemplate(source);
        client = JdbcClient.create(template);
        streaming = new JdbcTemplate(source);
        streaming.setFetchSize(Integer.MIN_VALUE);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(source));
    }

    public JdbcClient.StatementSpec sql(String sql) {
        return client.sql(sql);
    }

    /** For batches, and for long lists of parameters. */
    public JdbcTemplate template() {
        return template;
    }

    /** Holds one row of a result in memory at a time. */
    public JdbcTemplate streaming() {
        return streaming;
    }

    public void inTransaction(Runnable work) {
        transaction.executeWithoutResult(status -> work.run());
    }

    /** The schema of the JDBC URL, which holds the relay's own tables; empty if the URL names none. */
    public String schema() {
        return sql("SELECT IFNULL(DATABASE(), '')").query(String.class).single();
    }

    /** The account, quoted as GRANT wants it. */
    public String account() {
        String user = Objects.requireNonNull(template.queryForObject("SELECT CURRENT_USER()", String.class));
        int at = user.lastIndexOf('@');
        return Names.quote(user.substring(0, at)) + "@" + Names.quote(user.substring(at + 1));
    }

    /** Whether a lock wait that times out undoes the whole transaction, and not just its statement. */
    public boolean rollsBackOnTimeout() {
        return sql("SELECT @@innodb_rollback_on_timeout").query(Boolean.class).single();
    }

    public Endpoint endpoint() throws SQLException {
        return Endpoint.of(connection.unwrap(JdbcConnection.class));
    }

    /** Drops the socket without waiting for an answer that a dead connection would never give. */
    @Override
    public void close() throws SQLException {
        connection.abort(Runnable::run);
    }
}
