package dev.tailbox.inbox.internal.held;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A Kafka header in the {@code headers} column, which keeps their order, repeats and bytes. */
public record StoredHeader(String name, @Nullable String base64) {

    static String toJson(Headers headers) {
        return JsonMapper.shared()
                .writeValueAsString(Arrays.stream(headers.toArray())
                        .map(header -> new StoredHeader(
                                header.key(),
                                header.value() == null
                                        ? null
                                        : Base64.getEncoder().encodeToString(header.value())))
                        .toList());
    }

    public static List<Header> fromJson(String json) {
        return Arrays.stream(JsonMapper.shared().readValue(json, StoredHeader[].class))
                .<Header>map(header -> new RecordHeader(
                        header.name,
                        header.base64 == null ? null : Base64.getDecoder().decode(header.base64)))
                .toList();
    }
}
