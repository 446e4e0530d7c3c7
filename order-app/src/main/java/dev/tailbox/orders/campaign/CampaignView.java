package dev.tailbox.orders.campaign;

/** A campaign as the routes show it. */
record CampaignView(String campaignId, String name, int meals, int mealsLeft, Reward reward) {}
