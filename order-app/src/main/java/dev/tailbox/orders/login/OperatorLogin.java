package dev.tailbox.orders.login;

import dev.tailbox.orders.problem.Problem;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeType;
import io.swagger.v3.oas.annotations.security.SecurityScheme;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.security.autoconfigure.SecurityProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Everything under /api needs the operator's login. Ordering a free meal and health are open. */
@Configuration(proxyBeanMethods = false)
@SecurityScheme(name = "operator", type = SecuritySchemeType.HTTP, scheme = "basic")
class OperatorLogin {

    @Bean
    SecurityFilterChain operatorRoutes(
            HttpSecurity http, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        AuthenticationEntryPoint challenge = (request, response, failure) -> {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"order-app\", charset=\"UTF-8\"");
            var refusal = Problem.LOGIN_REQUIRED.because(
                    "Send the name and password from spring.security.user.* with HTTP Basic.");
            problems.resolveException(request, response, null, refusal);
        };
        return http.securityMatcher("/api/**")
                .authorizeHttpRequests(routes -> routes.anyRequest().authenticated())
                .httpBasic(basic -> basic.authenticationEntryPoint(challenge))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // The routes that change anything take only JSON, which another site's page cannot send here.
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }

    /** Spring Security's firewall, which guards every route, would answer with no cause. */
    @Bean
    RequestRejectedHandler rejectedRequests(@Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        return (request, response, rejection) -> problems.resolveException(request, response, null, rejection);
    }

    /** In place of Boot's user, whose password would be generated and logged when none is set. */
    @Bean
    UserDetailsService operator(SecurityProperties security) {
        var operator = security.getUser();
        boolean closed =
                operator.isPasswordGenerated() || operator.getPassword().isBlank();
        if (closed) {
            LoggerFactory.getLogger(OperatorLogin.class)
                    .warn("spring.security.user.password is not set, so the routes under /api/v1 are closed.");
        }
        String password = operator.getPassword();
        String encoded = password.matches("\\{[\\w@-]+}.+") ? password : "{noop}" + password;
        return name -> {
            if (closed || !name.equals(operator.getName())) {
                throw new UsernameNotFoundException("No such operator.");
            }
            return User.withUsername(name).password(encoded).build();
        };
    }
}
