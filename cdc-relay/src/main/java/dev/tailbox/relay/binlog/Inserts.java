package dev.tailbox.relay.binlog;

import com.github.shyiko.mysql.binlog.event.EventData;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one insert event.
 *
 * @param images how to read them; null for the heartbeat table
 * @param included the columns that the rows hold
 */
record Inserts(@Nullable RowImages images, BitSet included, List<Serializable[]> rows) implements EventData {}
