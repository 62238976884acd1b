// A TCP connection.
#include "common/net/link.h"

enum {
    READ_BYTES = 16 * 1024,
    // One who goes on talking after being told to stop is not listening either.
    LINGER_BYTES_MAX = 64 * 1024,
};

// Closing a socket with unread input resets it, and the other side may then lose our last frame.
// So a finished link reads on, and drops what it reads, until the other side closes too.
struct Linger {
    uv_timer_t deadline;
    uv_shutdown_t shutdown;
    Link *link;
    size_t bytes_dropped;
};

typedef struct {
    uv_write_t request;
    char bytes[];
} QueuedWrite;

static uv_stream_t *stream_of(Link *link) {
    return (uv_stream_t *)&link->tcp;
}

static Link *link_of(uv_stream_t *stream) {
    return CONTAINER_OF(stream, Link, tcp);
}

static bool is_closing(Link *link) {
    return uv_is_closing((uv_handle_t *)&link->tcp);
}

static void on_linger_closed(uv_handle_t *handle) {
    free(CONTAINER_OF(handle, Linger, deadline));
}

static void on_closed(uv_handle_t *handle) {
    Link *link = link_of((uv_stream_t *)handle);
    if (link->linger) {
        uv_close((uv_handle_t *)&link->linger->deadline, on_linger_closed);
    }
    link->events->closed(link);
}

void link_abort(Link *link, int status) {
    if (!is_closing(link)) {
        link->status = status;
        uv_close((uv_handle_t *)&link->tcp, on_closed);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(malloc(READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Link *link = link_of(stream);
    if (size < 0) {
        link_abort(link, (int)size);
    } else if (link->linger) {
        link->linger->bytes_dropped += (size_t)size;
        if (link->linger->bytes_dropped > LINGER_BYTES_MAX) {
            link_abort(link, 0);
        }
    } else if (size > 0) {
        link->events->received(link, (Bytes){(const uint8_t *)buffer->base, (size_t)size});
    }
    free(buffer->base);
}

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events) {
    *link = (Link){.events = events};
    uv_tcp_init(loop, &link->tcp);
}

void link_start(Link *link) {
    uv_tcp_nodelay(&link->tcp, true);
    int status = uv_read_start(stream_of(link), on_allocate, on_read);
    if (status < 0) {
        link_abort(link, status);
    }
}

static void on_written(uv_write_t *request, int status) {
    if (status < 0) {
        link_abort(link_of(request->handle), status);
    }
    free(CONTAINER_OF(request, QueuedWrite, request));
}

static int enqueue(Link *link, Bytes bytes) {
    if (uv_stream_get_write_queue_size(stream_of(link)) + bytes.size > LINK_QUEUE_BYTES_MAX) {
        return UV_ENOBUFS;
    }
    QueuedWrite *write = memory_allocate(1, sizeof *write + bytes.size);
    memcpy(write->bytes, bytes.data, bytes.size);
    uv_buf_t buffer = uv_buf_init(write->bytes, (unsigned)bytes.size);
    int status = uv_write(&write->request, stream_of(link), &buffer, 1, on_written);
    if (status < 0) {
        free(write);
    }
    return status;
}

void link_send(Link *link, Bytes bytes) {
    if (link->linger || is_closing(link) || bytes.size == 0) {
        return;
    }
    // libuv only reads the buffer, though its type does not say so.
    union {
        const uint8_t *given;
        char *taken;
    } data = {bytes.data};
    uv_buf_t buffer = {data.taken, bytes.size};
    int sent = uv_try_write(stream_of(link), &buffer, 1);
    if (sent == UV_EAGAIN || (sent >= 0 && (size_t)sent < bytes.size)) {
        sent = enqueue(link, bytes_from(bytes, sent < 0 ? 0 : (size_t)sent));
    }
    if (sent < 0) {
        link_abort(link, sent);
    }
}

static void on_deadline(uv_timer_t *timer) {
    link_abort(CONTAINER_OF(timer, Linger, deadline)->link, 0);
}

void link_finish(Link *link) {
    if (link->linger || is_closing(link)) {
        return;
    }
    Linger *linger = link->linger = NEW(Linger);
    linger->link = link;
    uv_timer_init(link->tcp.loop, &linger->deadline);
    uv_timer_start(&linger->deadline, on_deadline, LINK_LINGER_MS, 0);
    if (uv_shutdown(&linger->shutdown, stream_of(link), NULL) < 0) {
        link_abort(link, 0);
    }
}
