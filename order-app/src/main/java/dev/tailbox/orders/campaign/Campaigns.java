package dev.tailbox.orders.campaign;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;
import org.springframework.transaction.annotation.Transactional;

public interface Campaigns extends Repository<Campaign, String> {

    /** Until the commit, no other transaction places or cancels an order in this campaign. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    @Query("select c from Campaign c where c.id = :id")
    Optional<Campaign> lock(String id);

    Optional<Campaign> findById(String id);

    List<Campaign> findByIdGreaterThanOrderById(String after, Limit limit);

    /** Fails on an id that is taken, where {@code save} would overwrite that campaign's stock. */
    @Modifying
    @Transactional
    @Query("""
            insert into Campaign (id, name, meals, mealsLeft, reward.kind, reward.amount)
            values (:id, :name, :meals, :meals, :kind, :amount)""")
    void insert(String id, String name, int meals, Reward.Kind kind, int amount);
}
