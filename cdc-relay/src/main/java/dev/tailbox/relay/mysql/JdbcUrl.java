package dev.tailbox.relay.mysql;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.exceptions.CJException;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads a JDBC URL without ever quoting it: the driver's errors do, and it can hold a password. */
public final class JdbcUrl {
    private JdbcUrl() {}

    /** The hosts and ports; empty if the driver cannot read the URL. */
    public static Optional<String> hosts(String url) {
        try {
            return Optional.of(ConnectionUrl.getConnectionUrlInstance(url, null).getHostsList().stream()
                    .map(HostInfo::getHostPortPair)
                    .collect(Collectors.joining(",")));
        } catch (CJException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
