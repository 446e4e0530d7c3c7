package dev.tailbox.orders.campaign;

import dev.tailbox.orders.problem.Problem;
import java.util.Locale;
import org.springframework.web.ErrorResponseException;

/** The form of a campaign's id. People type it, so its letter case and the spaces around it do not count. */
public final class CampaignId {
    public static final String PATTERN = "[a-z0-9][a-z0-9_-]{0,63}";
    public static final String RULE =
            "must be 1 to 64 ASCII letters, digits, '-' or '_', and start with a letter or digit";

    private CampaignId() {}

    public static String clean(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }

    public static ErrorResponseException unknown(String id) {
        return Problem.UNKNOWN_CAMPAIGN.because("There is no campaign '" + id + "'. GET /campaigns lists them.");
    }
}
