package dev.tailbox.stack;

import static dev.tailbox.stack.StackException.attempt;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/** Forwards a loopback port to another, and breaks the connections in the ways that networks do. */
public final class Proxy implements AutoCloseable {
    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicLong bytesUntilCut = new AtomicLong(Long.MAX_VALUE);
    private volatile int target;
    private volatile boolean refusing;

    private Proxy(int target) {
        this.target = target;
        listener = attempt("open a proxy", () -> new ServerSocket(Ports.free(), 100, InetAddress.getLoopbackAddress()));
    }

    public static Proxy to(int port) {
        var proxy = new Proxy(port);
        inBackground(proxy::accept);
        return proxy;
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Closes every open connection. New ones work. */
    public void cut() {
        links.forEach(Link::close);
    }

    /** Closes the connection that is answering when the target has sent this many more bytes. */
    public void cutAfter(long bytes) {
        bytesUntilCut.set(bytes);
    }

    /** Whether the cut of {@link #cutAfter} has happened. */
    public boolean hasCut() {
        return bytesUntilCut.get() <= 0;
    }

    /** Passes nothing more on the open connections, not even their end, as a firewall that forgot them. New ones work. */
    public void silence() {
        links.forEach(link -> link.silent = true);
    }

    /** Closes every connection, and new ones too, until {@link #retarget}. */
    public void refuse() {
        refusing = true;
        cut();
    }

    /** Sends new connections to this port, as a failover address does. Open ones stay. */
    public void retarget(int port) {
        target = port;
        refusing = false;
    }

    @Override
    public void close() {
        release(listener);
        refuse();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                var link = new Link(listener.accept());
                links.add(link);
                inBackground(link::run);
            } catch (IOException e) {
                release(listener);
            }
        }
    }

    private static void inBackground(Runnable work) {
        var thread = new Thread(work, "proxy");
        thread.setDaemon(true);
        thread.start();
    }

    private static void release(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Proxy.class).debug("Could not close {}", socket, e);
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile boolean silent;

        Link(Socket client) {
            this.client = client;
        }

        void run() {
            try {
                if (refusing) {
                    throw new IOException("refused");
                }
                server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
            } catch (IOException e) {
                close();
                return;
            }
            inBackground(() -> pump(client, server));
            pump(server, client);
        }

        private void pump(Socket from, Socket to) {
            byte[] buffer = new byte[64 * 1024];
            try {
                int length = from.getInputStream().read(buffer);
                while (length >= 0 && !silent && !(from.equals(server) && reachesTheCut(length))) {
                    to.getOutputStream().write(buffer, 0, length);
                    length = from.getInputStream().read(buffer);
                }
            } catch (IOException e) {
                LoggerFactory.getLogger(Proxy.class).trace("A proxied connection ended", e);
            }
            if (!silent) {
                close();
            }
        }

        private boolean reachesTheCut(int length) {
            long left = bytesUntilCut.getAndAdd(-length);
            return left > 0 && left <= length;
        }

        void close() {
            links.remove(this);
            release(client);
            release(server);
        }
    }
}
