package dev.tailbox.relay.operator;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Sends a stored payload as a file, a piece at a time, so that none can fill the heap. */
@Component
final class Downloads {
    private static final int PIECE = 4 << 20;

    private final Database database;

    Downloads(Database database) {
        this.database = database;
    }

    /** {@code from} is a table with the condition that picks one row by {@code id}. */
    void send(String from, long id, String name, HttpServletResponse response) throws IOException {
        long size = database.read(session -> session.sql("SELECT LENGTH(payload) FROM " + from)
                        .param(id)
                        .query(Long.class)
                        .optional())
                .orElseThrow(() -> Requests.notFound("There is no payload under " + id + "."));
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + name + ".bin");
        // With the length known, a row that goes away meanwhile makes a failed download and not a short file.
        response.setContentLengthLong(size);
        for (long at = 1; at <= size; at += PIECE) {
            response.getOutputStream().write(piece(from, id, at));
        }
    }

    private byte[] piece(String from, long id, long at) {
        return database.read(session -> session.sql("SELECT SUBSTRING(payload, ?, ?) FROM " + from)
                .params(at, PIECE, id)
                .query((row, number) -> row.getBytes(1))
                .single());
    }
}
