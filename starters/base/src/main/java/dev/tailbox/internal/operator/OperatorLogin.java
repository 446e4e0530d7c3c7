package dev.tailbox.internal.operator;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;

/** The one account of {@code spring.security.user.*}. The host's other users are not operators. */
final class OperatorLogin {

    static final String AUTHORITY = "TAILBOX_OPERATOR";

    private static final Logger log = LoggerFactory.getLogger(OperatorLogin.class);
    private static final String CLOSED = "The operator routes are closed until spring.security.user.password is set.";

    private final String name;
    private final String password;

    OperatorLogin(Environment environment) {
        name = environment.getProperty("spring.security.user.name", "user");
        password = environment.getProperty("spring.security.user.password", "");
    }

    AuthenticationManager authentication() {
        var users = new InMemoryUserDetailsManager();
        if (password.isBlank()) {
            log.warn(CLOSED);
        } else {
            boolean encoded = password.matches("\\{[\\w@-]+}.+");
            users.createUser(User.withUsername(name)
                    .password(encoded ? password : "{noop}" + password)
                    .authorities(AUTHORITY)
                    .build());
        }
        return new ProviderManager(new DaoAuthenticationProvider(users));
    }

    void ask(HttpServletResponse response) throws IOException {
        response.setHeader("WWW-Authenticate", "Basic realm=\"Tailbox\", charset=\"UTF-8\"");
        String detail = password.isBlank() ? CLOSED : "Log in with HTTP Basic, as spring.security.user.name.";
        answer(response, HttpStatus.UNAUTHORIZED, detail);
    }

    void refuseOtherSite(HttpServletResponse response) throws IOException {
        answer(response, HttpStatus.FORBIDDEN, "The operator routes do not answer pages from another origin.");
    }

    private static void answer(HttpServletResponse response, HttpStatus status, String detail) throws IOException {
        response.setStatus(status.value());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getWriter()
                .write("{\"title\":\"%s\",\"status\":%d,\"detail\":\"%s\"}"
                        .formatted(status.getReasonPhrase(), status.value(), detail));
    }
}
