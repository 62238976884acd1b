// Gathering sends, and handing them to the kernel together.
#include "common/net/burst.h"

#include <liburing.h>

struct Burst {
    struct io_uring ring;
    bool is_spoilt;
    size_t count;
    size_t size;
    BurstSend sends[BURST_SENDS_MAX];
    uint8_t bytes[BURST_BYTES_MAX];
};

// A sandbox may grant a ring and then refuse its sends, which would pass for broken connections.
// One that is allowed gets as far as looking for its socket.
static bool may_send(Burst *burst) {
    burst_add(burst, (BurstSend){.descriptor = -1, .bytes = bytes_of_text("")});
    return burst_send(burst).items[0].result == -EBADF;
}

Burst *burst_create(void) {
    Burst *burst = NEW(Burst);
    if (io_uring_queue_init(BURST_SENDS_MAX, &burst->ring, IORING_SETUP_SUBMIT_ALL) < 0) {
        free(burst);
        return NULL;
    }
    if (!may_send(burst)) {
        burst_destroy(burst);
        return NULL;
    }
    return burst;
}

void burst_destroy(Burst *burst) {
    if (burst) {
        io_uring_queue_exit(&burst->ring);
        free(burst);
    }
}

bool burst_add(Burst *burst, BurstSend send) {
    if (burst->is_spoilt || burst->count == BURST_SENDS_MAX ||
        send.bytes.size > BURST_BYTES_MAX - burst->size) {
        return false;
    }
    send.bytes.data = memcpy(burst->bytes + burst->size, send.bytes.data, send.bytes.size);
    send.result = -EAGAIN;
    burst->size += send.bytes.size;
    burst->sends[burst->count++] = send;
    return true;
}

BurstSends burst_send(Burst *burst) {
    BurstSends sends = {burst->sends, burst->count};
    burst->count = burst->size = 0;
    if (sends.count == 0) {
        return sends;
    }
    for (size_t i = 0; i < sends.count; i++) {
        const BurstSend *send = &sends.items[i];
        struct io_uring_sqe *entry = io_uring_get_sqe(&burst->ring);
        io_uring_prep_send(entry, send->descriptor, send->bytes.data, send->bytes.size,
                           MSG_NOSIGNAL | MSG_DONTWAIT);
        entry->user_data = i;
    }
    int submitted = io_uring_submit(&burst->ring);
    for (int i = 0; i < submitted; i++) {
        struct io_uring_cqe *outcome = NULL;
        while (io_uring_wait_cqe(&burst->ring, &outcome) < 0) {
        }
        sends.items[outcome->user_data].result = outcome->res;
        io_uring_cqe_seen(&burst->ring, outcome);
    }
    // What a kernel short of memory left in the ring must never go: the caller sends it another
    // way.
    burst->is_spoilt = submitted != (int)sends.count;
    return sends;
}
