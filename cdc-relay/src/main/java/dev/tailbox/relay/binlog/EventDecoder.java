package dev.tailbox.relay.binlog;

import com.github.luben.zstd.ZstdInputStream;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventData;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.FormatDescriptionEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.ChecksumType;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventHeaderV4Deserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StreamUtils;

/**
 * Decodes only the events that matter to an outbox. Updates, deletes (the cleanup's own among them) and the rows of
 * other tables are passed over as bytes, and come out as events with no data.
 */
final class EventDecoder extends EventDeserializer {
    private static final int PAYLOAD_COMPRESSION_FIELD = 2;
    private static final int ZSTD = 0;

    private final EventHeaderV4Deserializer headers = new EventHeaderV4Deserializer();
    private final CapturedTables tables;
    private final Consumer<Event> unpacked;
    private final byte[] discard = new byte[16 * 1024];
    private int checksumLength;

    /** @param unpacked takes the events inside a compressed transaction, one by one, so that none piles up */
    EventDecoder(Capture capture, Consumer<Event> unpacked) {
        this.tables = new CapturedTables(capture);
        this.unpacked = unpacked;
    }

    @Override
    @SuppressWarnings("deprecation") // the client still announces the first event's checksum this way
    public void setChecksumType(ChecksumType type) {
        checksumLength = type.getLength();
    }

    @Override
    public @Nullable Event nextEvent(ByteArrayInputStream in) throws IOException {
        return in.peek() == -1 ? null : read(in, checksumLength);
    }

    private Event read(ByteArrayInputStream in, int checksum) throws IOException {
        EventHeaderV4 header = headers.deserialize(in);
        // A file's first event says whether it has a checksum itself.
        int trailer = header.getEventType() == EventType.FORMAT_DESCRIPTION ? 0 : checksum;
        in.enterBlock(Math.toIntExact(header.getDataLength() - trailer));
        EventData data = decode(header.getEventType(), in);
        int rest = in.available() + trailer;
        in.enterBlock(-1);
        for (; rest > 0; rest -= discard.length) {
            in.fill(discard, 0, Math.min(rest, discard.length));
        }
        return new Event(header, data);
    }

    private @Nullable EventData decode(EventType type, ByteArrayInputStream in) throws IOException {
        switch (type) {
            case GTID, ANONYMOUS_GTID -> {
                return getEventDataDeserializer(EventType.GTID).deserialize(in);
            }
            case GTID_TAGGED, QUERY, ROTATE -> {
                return getEventDataDeserializer(type).deserialize(new Utf8Input(in.read(in.available())));
            }
            case WRITE_ROWS, EXT_WRITE_ROWS -> {
                return tables.inserts(in, type == EventType.EXT_WRITE_ROWS);
            }
            case TABLE_MAP -> tables.map(in.read(in.available()));
            case FORMAT_DESCRIPTION -> {
                var format = (FormatDescriptionEventData)
                        getEventDataDeserializer(type).deserialize(in);
                checksumLength = format.getChecksumType().getLength();
            }
            case TRANSACTION_PAYLOAD -> unpack(in);
            default -> {}
        }
        return null;
    }

    /** The event is a list of fields (type, length, value) that ends with type 0, and then the transaction's events. */
    private void unpack(ByteArrayInputStream in) throws IOException {
        boolean compressed = true;
        for (int field = in.readPackedInteger(); field != 0; field = in.readPackedInteger()) {
            byte[] value = in.read(in.readPackedInteger());
            if (field == PAYLOAD_COMPRESSION_FIELD) {
                compressed = value[0] == ZSTD;
            }
        }
        InputStream rest = StreamUtils.nonClosing(in);
        try (var events =
                new ByteArrayInputStream(new BufferedInputStream(compressed ? new ZstdInputStream(rest) : rest))) {
            while (events.peek() != -1) {
                unpacked.accept(read(events, 0));
            }
        }
    }
}
