package dev.tailbox.stack;

import com.github.dockerjava.api.exception.NotFoundException;
import java.util.Set;
import org.springframework.util.function.SingletonSupplier;
import org.testcontainers.DockerClientFactory;

/** Decides, once, between containers and native processes. */
public final class Docker {
    private static final SingletonSupplier<Boolean> USED = SingletonSupplier.of(Docker::decide);

    private Docker() {}

    /** Whether servers run in containers. {@code tailbox.servers} is {@code auto}, {@code docker} or {@code native}. */
    public static boolean used() {
        return USED.obtain();
    }

    private static boolean decide() {
        String choice = Settings.choice("tailbox.servers", "auto", "docker", "native");
        boolean answers = !choice.equals("native") && answersOnThisMachine();
        if (choice.equals("docker") && !answers) {
            throw new StackException("tailbox.servers is 'docker', but no Docker engine answers on this machine.");
        }
        return answers;
    }

    /** A remote engine is of no use: ports are published on its loopback. */
    private static boolean answersOnThisMachine() {
        var docker = DockerClientFactory.instance();
        return docker.isDockerAvailable() && Set.of("localhost", Ports.HOST).contains(docker.dockerHostIpAddress());
    }

    /** Returns whether there was such a volume. */
    static boolean removeVolume(String name) {
        try {
            DockerClientFactory.instance().client().removeVolumeCmd(name).exec();
            return true;
        } catch (NotFoundException e) {
            return false;
        }
    }
}
