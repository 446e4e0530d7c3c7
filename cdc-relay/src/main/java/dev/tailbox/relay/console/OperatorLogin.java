package dev.tailbox.relay.console;

import org.springframework.boot.security.autoconfigure.SecurityProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

/** Health and metrics are open. All else needs {@code spring.security.user.*}, and without a password stays closed. */
@Configuration(proxyBeanMethods = false)
class OperatorLogin {
    @Bean
    SecurityFilterChain routes(HttpSecurity http) {
        return http.authorizeHttpRequests(
                        routes -> routes.requestMatchers("/actuator/health/**", "/actuator/prometheus", "/error")
                                .permitAll()
                                .anyRequest()
                                .authenticated())
                .httpBasic(Customizer.withDefaults())
                .build();
    }

    /** Replaces Boot's own, which would make up a password and log it. */
    @Bean
    UserDetailsService operator(SecurityProperties properties) {
        SecurityProperties.User user = properties.getUser();
        if (user.isPasswordGenerated()) {
            return new InMemoryUserDetailsManager();
        }
        String password = user.getPassword();
        return new InMemoryUserDetailsManager(User.withUsername(user.getName())
                .password(password.matches("\\{\\w+}.+") ? password : "{noop}" + password)
                .build());
    }
}
