// A queue of handshakes, and the one that a worker has.
#include "server/io/handshakes.h"

#include <sched.h>

struct Handshake {
    Handshakes *handshakes;
    Link *link; // NULL if it was cancelled while it ran.
    Handshake **owner;
    TAILQ_ENTRY(Handshake) in_queue;
    Buffer unread; // While it holds bytes, the handshake is waiting or running.
    size_t bytes_received;

    // The worker's, while it runs.
    Tls *tls;
    Buffer input;
    Buffer output;
    TlsResult result;
};

void handshakes_init(Handshakes *handshakes, SSL_CTX *context) {
    *handshakes = (Handshakes){.context = context};
    TAILQ_INIT(&handshakes->waiting);
}

static void destroy(Handshake *handshake) {
    tls_destroy(handshake->tls);
    ARRAY_FREE(&handshake->unread);
    ARRAY_FREE(&handshake->input);
    ARRAY_FREE(&handshake->output);
    free(handshake);
}

static void work(uv_work_t *request) {
    Handshake *handshake = CONTAINER_OF(request, Handshakes, work)->running;
    // Or, on being woken, this thread takes the core from the loop for a whole signature.
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    Bytes input = buffer_bytes(&handshake->input);
    handshake->result = tls_handshake(handshake->tls, &input, &handshake->output);
}

static void conclude(Handshake *handshake) {
    Link *link = handshake->link;
    link_send(link, buffer_bytes(&handshake->output));
    ARRAY_FREE(&handshake->output);
    ARRAY_FREE(&handshake->input);
    if (handshake->result == TLS_WANTING && !tls_has_signed(handshake->tls)) {
        if (handshake->unread.count > 0) {
            TAILQ_INSERT_TAIL(&handshake->handshakes->waiting, handshake, in_queue);
        }
        return;
    }
    *handshake->owner = NULL;
    if (handshake->result == TLS_WANTING) {
        link_secure(link, handshake->tls, buffer_bytes(&handshake->unread));
        handshake->tls = NULL;
    } else {
        link_abort(link, UV_EPROTO);
    }
    destroy(handshake);
}

static void start_next(Handshakes *handshakes);

static void on_worked(uv_work_t *request, int status) {
    (void)status;
    Handshakes *handshakes = CONTAINER_OF(request, Handshakes, work);
    Handshake *handshake = handshakes->running;
    handshakes->running = NULL;
    (handshake->link ? conclude : destroy)(handshake);
    start_next(handshakes);
}

static void start_next(Handshakes *handshakes) {
    Handshake *next = TAILQ_FIRST(&handshakes->waiting);
    if (!next || handshakes->running) {
        return;
    }
    TAILQ_REMOVE(&handshakes->waiting, next, in_queue);
    next->tls = next->tls ? next->tls : tls_accept(handshakes->context);
    next->input = next->unread;
    next->unread = (Buffer){0};
    handshakes->running = next;
    uv_queue_work(next->link->tcp.loop, &handshakes->work, work, on_worked);
}

void handshake_begin(Handshakes *handshakes, Link *link, Handshake **handshake) {
    *handshake = NEW(Handshake);
    **handshake = (Handshake){.handshakes = handshakes, .link = link, .owner = handshake};
}

void handshake_receive(Handshake *handshake, Bytes bytes) {
    Handshakes *handshakes = handshake->handshakes;
    handshake->bytes_received += bytes.size;
    if (handshake->bytes_received > HANDSHAKE_BYTES_MAX) {
        link_abort(handshake->link, UV_EPROTO);
        handshake_cancel(handshake);
        return;
    }
    if (handshake->unread.count == 0 && handshake != handshakes->running) {
        TAILQ_INSERT_TAIL(&handshakes->waiting, handshake, in_queue);
    }
    buffer_append(&handshake->unread, bytes);
    start_next(handshakes);
}

void handshake_cancel(Handshake *handshake) {
    if (!handshake) {
        return;
    }
    *handshake->owner = NULL;
    if (handshake == handshake->handshakes->running) {
        handshake->link = NULL;
        return;
    }
    if (handshake->unread.count > 0) {
        TAILQ_REMOVE(&handshake->handshakes->waiting, handshake, in_queue);
    }
    destroy(handshake);
}
