package dev.tailbox.orders.campaign;

import dev.tailbox.orders.problem.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Campaigns")
class CampaignRoutes {
    private static final int PAGE_SIZE = 100;

    private final Campaigns campaigns;

    CampaignRoutes(Campaigns campaigns) {
        this.campaigns = campaigns;
    }

    @PostMapping(path = "/api/v1/campaigns", consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Create a campaign", security = @SecurityRequirement(name = "operator"))
    ResponseEntity<CampaignView> createCampaign(@Valid @RequestBody NewCampaign request) {
        String id = request.campaignId();
        var reward = new Reward(
                Reward.Kind.valueOf(request.reward().kind()), request.reward().amount());
        try {
            campaigns.insert(id, request.name(), request.meals(), reward.kind(), reward.amount());
        } catch (DataIntegrityViolationException e) {
            if (campaigns.findById(id).isEmpty()) {
                throw e;
            }
            throw Problem.CAMPAIGN_EXISTS.because("There is already a campaign '" + id + "'. Choose another id.");
        }
        return ResponseEntity.created(URI.create("/campaigns/" + id))
                .body(new CampaignView(id, request.name(), request.meals(), request.meals(), reward));
    }

    @GetMapping("/campaigns/{campaignId}")
    @Operation(summary = "Show a campaign and how many meals it has left")
    CampaignView showCampaign(@PathVariable String campaignId) {
        String id = CampaignId.clean(campaignId);
        return campaigns.findById(id).orElseThrow(() -> CampaignId.unknown(id)).view();
    }

    @GetMapping("/campaigns")
    @Operation(summary = "List campaigns by id, 100 at a time; pass a page's next as after")
    CampaignPage listCampaigns(@RequestParam(defaultValue = "") String after) {
        var found = campaigns.findByIdGreaterThanOrderById(CampaignId.clean(after), Limit.of(PAGE_SIZE + 1));
        var page = found.stream().limit(PAGE_SIZE).map(Campaign::view).toList();
        return new CampaignPage(
                page, found.size() > PAGE_SIZE ? page.get(PAGE_SIZE - 1).campaignId() : null);
    }

    record CampaignPage(
            List<CampaignView> campaigns, @Nullable String next) {}
}
