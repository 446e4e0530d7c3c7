package dev.tailbox.bench.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailbox.stack.MySql;
import java.util.List;
import org.junit.jupiter.api.Test;

class BooksIT {
    @Test
    void theAuditNamesEachWayToBeWrong() {
        try (MySql mysql = MySql.builder().start();
                var books = new Books(mysql)) {
            books.orders().execute("INSERT INTO placed_order VALUES (1, 7)");
            assertThat(books.agree(1, 1)).isFalse();
            assertThatThrownBy(() -> books.audit(List.of(1L))).hasMessageEndingWith("{orders without their effect=1}");

            books.points().execute("INSERT INTO effect (order_id, account_id) VALUES (1, 7)");
            assertThat(books.agree(1, 1)).isTrue();
            assertThatThrownBy(() -> books.audit(List.of(1L))).hasMessageEndingWith("{wrong balances=1}");

            books.points().execute("UPDATE account SET points = 1 WHERE id = 7");
            books.audit(List.of(1L));
            assertThatThrownBy(() -> books.audit(List.of(1L, 2L)))
                    .hasMessageEndingWith("{taken orders that are gone=1}");

            books.points()
                    .execute(
                            "INSERT INTO effect (order_id, account_id) VALUES (1, 7), (3, 7)",
                            "UPDATE account SET points = 3 WHERE id = 7");
            assertThat(books.agree(1, 3)).isFalse();
            assertThatThrownBy(() -> books.audit(List.of(1L)))
                    .hasMessageEndingWith("{effects without their order=1, repeated effects=1}");
        }
    }
}
