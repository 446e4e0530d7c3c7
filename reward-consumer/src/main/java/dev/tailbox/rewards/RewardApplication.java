package dev.tailbox.rewards;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
class RewardApplication {

    public static void main(String[] args) {
        SpringApplication.run(RewardApplication.class, args);
    }

    /** Rewards, health and metrics are open. The starters guard their own routes, and the rest of /api is closed. */
    @Bean
    SecurityFilterChain otherApiRoutes(HttpSecurity http) {
        return http.securityMatcher("/api/**")
                .authorizeHttpRequests(routes -> routes.anyRequest().denyAll())
                .requestCache(cache -> cache.disable())
                .build();
    }
}
