package dev.tailbox.relay.mysql;

import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Creates and upgrades the {@code tailbox_*} tables. It runs when MySQL answers, which may be long after start-up. */
@Component
public final class Migrations {
    /** The highest version in db/relay. */
    static final String LATEST = "2";

    private final Sessions sessions;

    Migrations(Sessions sessions) {
        this.sessions = sessions;
    }

    /** True if there is nothing to migrate, in which case the relay needs no right to run DDL. */
    public boolean areApplied(Session session) {
        try {
            return session.sql("SELECT COUNT(*) FROM tailbox_relay_history WHERE version = ? AND success")
                            .param(LATEST)
                            .query(Integer.class)
                            .single()
                    > 0;
        } catch (DataAccessException e) {
            if (MySqlError.NO_SUCH_TABLE.caused(e) || MySqlError.TABLE_ACCESS_DENIED.caused(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Throws {@link FlywayException} if the tables could not be brought up to date. */
    public void apply() {
        Flyway flyway = Flyway.configure()
                .dataSource(sessions.source())
                .locations("classpath:db/relay")
                .table("tailbox_relay_history")
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
        // Every script can run twice, so one that failed half-way is simply forgotten.
        flyway.repair();
        flyway.migrate();
    }
}
