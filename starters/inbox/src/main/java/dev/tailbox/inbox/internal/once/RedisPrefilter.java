package dev.tailbox.inbox.internal.once;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.inbox.internal.InboxSettings;
import dev.tailbox.inbox.internal.handler.Bytes;
import dev.tailbox.inbox.internal.handler.Delivery;
import dev.tailbox.internal.database.Database;
import dev.tailbox.internal.retry.Failures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Talks to Redis on a thread of its own, so that a listener waits no longer than the timeout for it. */
public final class RedisPrefilter implements Prefilter, DisposableBean {

    private static final Logger log = LoggerFactory.getLogger(RedisPrefilter.class);
    private static final Duration REST = Duration.ofSeconds(5);
    private static final int MAX_QUEUED = 64;

    private final StringRedisTemplate redis;
    private final InboxSettings.Redis settings;
    private final InboxMeters meters;
    private final String database;
    private final ExecutorService thread;
    private volatile long restsUntil = System.nanoTime();

    RedisPrefilter(RedisConnectionFactory connections, InboxSettings settings, InboxMeters meters, Database database) {
        this.redis = new StringRedisTemplate(connections);
        this.settings = settings.prefilter();
        this.meters = meters;
        // Part of every key, so that what one database has applied is not skipped for another on the same Redis.
        this.database = database.sql("SELECT CONCAT(@@server_uuid, DATABASE())")
                .query(String.class)
                .single();
        var threads = new CustomizableThreadFactory("inbox-redis-");
        threads.setDaemon(true);
        this.thread = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_QUEUED), threads);
    }

    @Override
    public List<Delivery> withoutKnown(List<Delivery> deliveries) {
        if (isResting()) {
            return deliveries;
        }
        List<@Nullable String> found;
        try {
            found = thread.submit(() -> redis.opsForValue().multiGet(keys(deliveries)))
                    .get(settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
            rest(e);
            return deliveries;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return deliveries;
        }
        List<Delivery> unknown = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i++) {
            if (found.get(i) == null) {
                unknown.add(deliveries.get(i));
            } else {
                meters.prefiltered(deliveries.get(i));
            }
        }
        return unknown;
    }

    @Override
    public void remember(List<Delivery> committed) {
        if (isResting() || committed.isEmpty()) {
            return;
        }
        List<String> keys = keys(committed);
        try {
            thread.execute(() -> write(keys));
        } catch (RejectedExecutionException e) {
            rest(e);
        }
    }

    private void write(List<String> keys) {
        try {
            redis.execute(connection -> set(connection, keys), false, true);
        } catch (RuntimeException e) {
            rest(e);
        }
    }

    private int set(RedisConnection pipeline, List<String> keys) {
        long seconds = settings.ttl().toSeconds();
        keys.forEach(key -> pipeline.stringCommands().setEx(key.getBytes(UTF_8), seconds, new byte[] {'1'}));
        return keys.size();
    }

    /** The fingerprint covers the payload, so a biz_key that comes with another one reaches the database. */
    private List<String> keys(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> "tailbox:inbox:" + Bytes.sha256Of(database, delivery.fingerprint()))
                .toList();
    }

    private boolean isResting() {
        return System.nanoTime() - restsUntil < 0;
    }

    private void rest(Exception cause) {
        if (!isResting()) {
            log.warn("Going on without the Redis prefilter for {} s: {}", REST.toSeconds(), Failures.summary(cause));
        }
        restsUntil = System.nanoTime() + REST.toNanos();
        meters.prefilterFailed();
    }

    @Override
    public void destroy() {
        thread.shutdownNow();
    }
}
