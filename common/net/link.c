// A TCP connection, and TLS over it.
#include "common/net/link.h"

#include <errno.h>
#include <netinet/tcp.h>

enum {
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
    size_t size; // Of all this.
    char bytes[];
} QueuedWrite;

static uv_stream_t *stream_of(Link *link) {
    return (uv_stream_t *)&link->tcp;
}

static Link *link_of(uv_stream_t *stream) {
    return CONTAINER_OF(stream, Link, tcp);
}

static uv_os_fd_t descriptor_of(Link *link) {
    uv_os_fd_t descriptor = -1;
    uv_fileno((uv_handle_t *)&link->tcp, &descriptor);
    return descriptor;
}

static bool is_closing(Link *link) {
    return uv_is_closing((uv_handle_t *)&link->tcp);
}

static bool is_open(Link *link) {
    return !link->linger && !is_closing(link);
}

static void on_linger_closed(uv_handle_t *handle) {
    free(CONTAINER_OF(handle, Linger, deadline));
}

static void on_closed(uv_handle_t *handle) {
    Link *link = link_of((uv_stream_t *)handle);
    if (link->linger) {
        uv_close((uv_handle_t *)&link->linger->deadline, on_linger_closed);
    }
    tls_destroy(link->tls);
    link->events->closed(link);
}

static void set_queued(Link *link, size_t bytes) {
    LinkPool *pool = link->pool;
    if (pool) {
        if (link->queued_bytes > 0) {
            LIST_REMOVE(link, in_pool);
        }
        if (bytes > 0) {
            LIST_INSERT_HEAD(&pool->queuing, link, in_pool);
        }
        pool->queued_bytes = pool->queued_bytes - link->queued_bytes + bytes;
    }
    link->queued_bytes = bytes;
}

// For a link that is not in the burst, such as one with a queue.
static void close_link(Link *link, int status) {
    if (!is_closing(link)) {
        link->status = status;
        set_queued(link, 0);
        uv_close((uv_handle_t *)&link->tcp, on_closed);
    }
}

static void on_written(uv_write_t *request, int status) {
    Link *link = link_of(request->handle);
    QueuedWrite *write = CONTAINER_OF(request, QueuedWrite, request);
    if (status < 0) {
        close_link(link, status);
    } else if (!is_closing(link)) {
        set_queued(link, link->queued_bytes - write->size);
    }
    free(write);
}

static void trim_pool(LinkPool *pool) {
    while (pool->queued_bytes > LINK_POOL_BYTES_MAX) {
        Link *longest = LIST_FIRST(&pool->queuing);
        for (Link *link = longest; link; link = LIST_NEXT(link, in_pool)) {
            longest = link->queued_bytes > longest->queued_bytes ? link : longest;
        }
        close_link(longest, UV_ENOBUFS);
    }
}

static int enqueue(Link *link, Bytes bytes) {
    size_t size = sizeof(QueuedWrite) + bytes.size;
    if (link->queued_bytes + size > LINK_QUEUE_BYTES_MAX) {
        return UV_ENOBUFS;
    }
    QueuedWrite *write = memory_allocate(1, size);
    write->size = size;
    memcpy(write->bytes, bytes.data, bytes.size);
    uv_buf_t buffer = uv_buf_init(write->bytes, (unsigned)bytes.size);
    int status = uv_write(&write->request, stream_of(link), &buffer, 1, on_written);
    if (status < 0) {
        free(write);
        return status;
    }
    set_queued(link, link->queued_bytes + size);
    if (link->pool) {
        trim_pool(link->pool);
    }
    return 0;
}

// Deals with what the kernel made of a send: `sent` is a size or a libuv error.
static void follow_up(Link *link, Bytes bytes, int sent) {
    if (sent == UV_EAGAIN || (sent >= 0 && (size_t)sent < bytes.size)) {
        sent = enqueue(link, bytes_from(bytes, sent < 0 ? 0 : (size_t)sent));
    }
    if (sent < 0) {
        close_link(link, sent);
    }
}

static void send_burst(LinkPool *pool) {
    BurstSends sends = burst_send(pool->burst);
    // First of all, as following one up may close another.
    ARRAY_EACH (send, &sends) {
        send->link->is_in_burst = false;
    }
    ARRAY_EACH (send, &sends) {
        if (!is_closing(send->link)) {
            follow_up(send->link, send->bytes, send->result);
        }
    }
}

// Whatever else happens to a socket must come after its send in the burst.
static void leave_burst(Link *link) {
    if (link->is_in_burst) {
        send_burst(link->pool);
    }
}

void link_abort(Link *link, int status) {
    leave_burst(link);
    close_link(link, status);
}

static bool join_burst(Link *link, Bytes bytes) {
    LinkPool *pool = link->pool;
    if (!pool || !pool->is_gathering) {
        return false;
    }
    BurstSend send = {link, descriptor_of(link), bytes, 0};
    link->is_in_burst = burst_add(pool->burst, send);
    if (!link->is_in_burst) {
        // This link has no queue, so nothing that comes of the others' sends can close it.
        send_burst(pool);
        link->is_in_burst = burst_add(pool->burst, send);
    }
    return link->is_in_burst;
}

void link_pool_gather(LinkPool *pool) {
    pool->is_gathering = pool->burst != NULL;
}

void link_pool_send(LinkPool *pool) {
    if (pool->is_gathering) {
        pool->is_gathering = false;
        send_burst(pool);
    }
}

static void transmit(Link *link, Bytes bytes) {
    leave_burst(link);
    if (!is_open(link) || bytes.size == 0) {
        return;
    }
    if (link->queued_bytes > 0) {
        follow_up(link, bytes, UV_EAGAIN);
    } else if (!join_burst(link, bytes)) {
        // Not uv_try_write, whose write() takes a twentieth longer by way of the file layer.
        ssize_t sent = send(descriptor_of(link), bytes.data, bytes.size, MSG_NOSIGNAL);
        follow_up(link, bytes, sent < 0 ? uv_translate_sys_error(errno) : (int)sent);
    }
}

// Sends what a call to TLS had to say, and ends the link if that call ended TLS.
static TlsResult conclude(Link *link, TlsResult result, Buffer *output) {
    transmit(link, buffer_bytes(output));
    ARRAY_FREE(output);
    if (result == TLS_ENDED || result == TLS_FAILED) {
        link_abort(link, result == TLS_ENDED ? UV_EOF : UV_EPROTO);
    }
    return result;
}

static void decrypt(Link *link, Bytes input) {
    Buffer output = {0};
    if (!tls_is_established(link->tls)) {
        if (conclude(link, tls_handshake(link->tls, &input, &output), &output) != TLS_DONE) {
            return;
        }
        if (link->events->secured && is_open(link)) {
            link->events->secured(link);
        }
    }
    // All the records of one read are passed on together. The first may have begun in the last
    // read, and each fits whole, so TLS keeps nothing back once the input is used up.
    uint8_t plain[TLS_RECORD_BYTES_MAX + LINK_READ_BYTES];
    size_t filled = 0;
    TlsResult result = TLS_DONE;
    while (result == TLS_DONE && input.size > 0 && is_open(link)) {
        size_t size = sizeof plain - filled;
        result = tls_read(link->tls, &input, plain + filled, &size, &output);
        filled += result == TLS_DONE ? size : 0;
    }
    conclude(link, TLS_DONE, &output);
    if (filled > 0 && is_open(link)) {
        link->events->received(link, (Bytes){plain, filled});
    }
    if (is_open(link)) {
        conclude(link, result, &output);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    *buffer = (uv_buf_t){.base = malloc(LINK_READ_BYTES), .len = LINK_READ_BYTES};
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
        Bytes bytes = {(const uint8_t *)buffer->base, (size_t)size};
        (link->tls ? decrypt : link->events->received)(link, bytes);
    }
    free(buffer->base);
}

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events) {
    *link = (Link){.events = events};
    uv_tcp_init(loop, &link->tcp);
}

void link_start(Link *link) {
    uv_tcp_nodelay(&link->tcp, true);
    setsockopt(descriptor_of(link), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){LINK_KERNEL_BYTES_MAX},
               sizeof(int));
    int status = uv_read_start(stream_of(link), on_allocate, on_read);
    if (status < 0) {
        link_abort(link, status);
    }
}

void link_secure(Link *link, Tls *tls, Bytes received) {
    link->tls = tls;
    decrypt(link, received);
}

void link_send(Link *link, Bytes bytes) {
    if (!link->tls) {
        transmit(link, bytes);
    } else if (is_open(link) && tls_is_established(link->tls) && bytes.size > 0) {
        Buffer output = {0};
        conclude(link, tls_write(link->tls, bytes, &output) ? TLS_DONE : TLS_FAILED, &output);
    }
}

static void on_deadline(uv_timer_t *timer) {
    link_abort(CONTAINER_OF(timer, Linger, deadline)->link, 0);
}

void link_finish(Link *link) {
    if (is_open(link) && link->tls && tls_is_established(link->tls)) {
        Buffer output = {0};
        tls_end(link->tls, &output);
        conclude(link, TLS_DONE, &output);
    }
    leave_burst(link);
    if (!is_open(link)) {
        return;
    }
    tls_destroy(link->tls);
    link->tls = NULL;
    Linger *linger = link->linger = NEW(Linger);
    linger->link = link;
    uv_timer_init(link->tcp.loop, &linger->deadline);
    uv_timer_start(&linger->deadline, on_deadline, LINK_LINGER_MS, 0);
    if (uv_shutdown(&linger->shutdown, stream_of(link), NULL) < 0) {
        link_abort(link, 0);
    }
}
