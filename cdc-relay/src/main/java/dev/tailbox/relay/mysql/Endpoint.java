package dev.tailbox.relay.mysql;

import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.jdbc.JdbcConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Where and how a session is connected, so that the binlog connection can follow it. */
public record Endpoint(String host, int port, String user, String password, Map<String, String> driverProperties) {

    static Endpoint of(JdbcConnection connection) {
        HostInfo host = connection.getSession().getHostInfo();
        var properties = new HashMap<>(host.getHostProperties());
        // The driver has folded the older useSSL, requireSSL and verifyServerCertificate into this one.
        properties.put(
                PropertyKey.sslMode.getKeyName(),
                connection.getPropertySet().getProperty(PropertyKey.sslMode).getStringValue());
        return new Endpoint(
                host.getHost(),
                host.getPort(),
                Objects.requireNonNullElse(host.getUser(), ""),
                Objects.requireNonNullElse(host.getPassword(), ""),
                properties);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
