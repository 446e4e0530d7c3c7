/** Rows read from the binlog by the embedded Debezium engine. Debezium's types stay in here. */
@NullMarked
package dev.tailbox.relay.binlog;

import org.jspecify.annotations.NullMarked;
