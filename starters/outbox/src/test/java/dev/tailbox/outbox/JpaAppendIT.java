package dev.tailbox.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.orm.jpa.JpaTransactionManager;

@SpringBootTest
class JpaAppendIT extends AppendContract {

    @Configuration
    @EnableAutoConfiguration
    static class Host {}

    @Entity(name = "account")
    static class Account {
        @Id
        long id;
    }

    @Autowired
    EntityManager entities;

    @Override
    void openAccount(long id) {
        assertThat(transactions).isInstanceOf(JpaTransactionManager.class);
        var account = new Account();
        account.id = id;
        entities.persist(account);
    }

    @Test
    void noGhostWhenTheFlushFailsAfterTheAppend() {
        inTransaction(() -> openAccount(1));

        assertThatThrownBy(() -> inTransaction(() -> {
                    openAccount(1);
                    outbox.append(message("a"));
                }))
                .isInstanceOf(DataIntegrityViolationException.class);

        assertThat(column("biz_key")).isEmpty();
    }
}
