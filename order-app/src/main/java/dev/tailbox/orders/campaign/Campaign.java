package dev.tailbox.orders.campaign;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A limited number of free meals. Change it only while holding {@link Campaigns#lock}. */
@Entity
public class Campaign {
    @Id
    private String id;

    private String name;
    private int meals;
    private int mealsLeft;
    private Reward reward;
    private long lastSequence;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    protected Campaign() {}

    public boolean isSoldOut() {
        return mealsLeft == 0;
    }

    /** Returns the order's sequence number, which is higher than that of every earlier order in this campaign. */
    public long takeMeal() {
        mealsLeft--;
        return ++lastSequence;
    }

    public void giveMealBack() {
        mealsLeft++;
    }

    public Reward reward() {
        return reward;
    }

    CampaignView view() {
        return new CampaignView(id, name, meals, mealsLeft, reward);
    }
}
