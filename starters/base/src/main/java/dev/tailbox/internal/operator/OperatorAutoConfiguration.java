package dev.tailbox.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.tailbox.operator.OperatorRoutes;
import java.util.Arrays;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.servlet.DispatcherServlet;

/**
 * Adds a filter chain that matches the operator routes and nothing else. It comes after Boot's security
 * configurations, which would take it for the host's own and drop the default that protects the host's routes.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration",
            "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration"
        })
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass({HttpSecurity.class, DispatcherServlet.class})
@ConditionalOnBean(SecurityFilterChain.class)
@Import(OperatorAdvice.class)
public class OperatorAutoConfiguration {

    @Bean(OperatorRoutes.LOGIN_BEAN)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    SecurityFilterChain tailboxOperatorLogin(HttpSecurity http, ApplicationContext context) {
        var login = new OperatorLogin(context.getEnvironment());
        String[] paths = operatorPaths(context);
        if (paths.length == 0) {
            http.securityMatcher(request -> false);
        } else {
            http.securityMatcher(paths);
        }
        return http.authenticationManager(login.authentication())
                .httpBasic(basic -> basic.authenticationEntryPoint((request, response, e) -> login.ask(response)))
                .exceptionHandling(refusals ->
                        refusals.accessDeniedHandler((request, response, e) -> login.refuseOtherSite(response)))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // Scripts have no CSRF token. A browser that remembers the login names the page's origin instead.
                .csrf(csrf -> csrf.disable())
                .authorizeHttpRequests(rules -> rules.requestMatchers(CorsUtils::isCorsRequest)
                        .denyAll()
                        .anyRequest()
                        .hasAuthority(OperatorLogin.AUTHORITY))
                .build();
    }

    private static String[] operatorPaths(ApplicationContext context) {
        return Arrays.stream(context.getBeanNamesForAnnotation(OperatorRoutes.class))
                .map(name -> requireNonNull(context.findAnnotationOnBean(name, RequestMapping.class)))
                .flatMap(mapping -> Arrays.stream(mapping.path()))
                .map(path -> path + "/**")
                .toArray(String[]::new);
    }
}
