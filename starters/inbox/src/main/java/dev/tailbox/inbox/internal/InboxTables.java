package dev.tailbox.inbox.internal;

import dev.tailbox.internal.database.Database;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.Assert;

/** Creates and checks the tables. It waits for the host's Flyway, which refuses a schema that is not empty. */
@Lazy(false)
@DependsOnDatabaseInitialization
public final class InboxTables {

    InboxTables(Database database, InboxSettings settings) {
        database.requireTransactionsCoverDataSource();
        if (settings.createTables()) {
            database.migrate("inbox");
        }
        String key = database.sql("""
                        SELECT COALESCE(GROUP_CONCAT(c.column_name, ' ', c.collation_name ORDER BY k.seq_in_index), '')
                        FROM information_schema.statistics k
                        JOIN information_schema.columns c USING (table_schema, table_name, column_name)
                        WHERE k.table_schema = DATABASE() AND k.table_name = 'consume_record'
                          AND k.index_name = 'PRIMARY'
                        """).query(String.class).single();
        Assert.state(
                key.equals("consumer_group utf8mb4_0900_bin,topic utf8mb4_0900_bin,biz_key utf8mb4_0900_bin"),
                "The table consume_record is missing or is not the inbox's, so it cannot be trusted to tell messages"
                        + " apart: its primary key is (" + key + "). Rename it if it is another program's, and"
                        + " create it as in db/tailbox/inbox/V1__inbox.sql of the starter's jar.");
    }
}
