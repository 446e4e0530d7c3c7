package dev.tailbox.orders.order;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface Orders extends Repository<MealOrder, String> {

    MealOrder save(MealOrder order);

    Optional<MealOrder> findById(String id);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    @Query("select o from MealOrder o where o.id = :id")
    Optional<MealOrder> lock(String id);

    boolean existsByCampaignIdAndLiveUserId(String campaignId, long userId);

    List<MealOrder> findByIdGreaterThanOrderById(String after, Limit limit);
}
