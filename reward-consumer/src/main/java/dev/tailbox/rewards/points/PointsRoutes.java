package dev.tailbox.rewards.points;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows a user's points. */
@RestController
class PointsRoutes {

    private final Points points;

    PointsRoutes(Points points) {
        this.points = points;
    }

    @GetMapping("/points")
    Points.Balance pointsOf(@RequestParam long userId) {
        return points.of(userId);
    }
}
