/** RocketMQ's transactional messages. */
@NullMarked
package dev.tailbox.bench.services.rocketmq;

import org.jspecify.annotations.NullMarked;
