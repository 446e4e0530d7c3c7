package dev.tailbox.bench.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoopbackOnlyTest {
    @Test
    void aServerThatNamesNoAddressListensOnLoopback() throws IOException {
        var command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(LoopbackOnly.FLAGS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(LoopbackOnly.class.getName(), Server.class.getName(), "at"));

        Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(jvm.getInputStream()).asString(UTF_8).endsWith("at 127.0.0.1");
    }

    public static final class Server {
        public static void main(String[] arguments) throws IOException {
            try (var channel = ServerSocketChannel.open().bind(new InetSocketAddress(0))) {
                System.out.print(
                        arguments[0] + " " + channel.socket().getInetAddress().getHostAddress());
            }
        }
    }
}
