// The limits on what links queue, over loopback sockets whose other ends the test holds.
#include "common/net/link.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/random.h"
#include "tests/support/program.h"

SUITE(link);

enum {
    MIB = 1 << 20
};

typedef struct {
    Link link;
    int other_end;
    bool closed;
} Pair;

static void on_closed(Link *link) {
    CONTAINER_OF(link, Pair, link)->closed = true;
}

static void pair_open(Pair *pair, LinkPool *pool) {
    static const LinkEvents EVENTS = {.closed = on_closed};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    struct sockaddr *name = (struct sockaddr *)&address;
    int listening = socket(AF_INET, SOCK_STREAM, 0);
    *pair = (Pair){.other_end = socket(AF_INET, SOCK_STREAM, 0)};
    cr_assert(bind(listening, name, sizeof address) == 0 && listen(listening, 1) == 0 &&
              getsockname(listening, name, &(socklen_t){sizeof address}) == 0 &&
              connect(pair->other_end, name, sizeof address) == 0);
    link_init(&pair->link, uv_default_loop(), &EVENTS);
    pair->link.pool = pool;
    cr_assert_eq(uv_tcp_open(&pair->link.tcp, accept(listening, NULL, NULL)), 0);
    link_start(&pair->link);
    close(listening);
}

static void run(void) {
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
}

static void pair_close(Pair *pair) {
    link_abort(&pair->link, 0);
    run();
    close(pair->other_end);
}

static void send_mib(Pair *pair, int count) {
    uint8_t *bytes = NEW_ARRAY(uint8_t, MIB);
    for (int i = 0; i < count; i++) {
        link_send(&pair->link, (Bytes){bytes, MIB});
    }
    free(bytes);
    run();
}

Test(link, a_peer_that_never_reads_is_closed_and_the_kernel_holds_little_for_it) {
    Pair pair;
    pair_open(&pair, NULL);
    send_mib(&pair, LINK_QUEUE_BYTES_MAX / MIB - 1);
    cr_assert_not(pair.closed);
    cr_assert_gt(pair.link.queued_bytes, LINK_QUEUE_BYTES_MAX - 2 * MIB);
    send_mib(&pair, 2);
    cr_assert(pair.closed && pair.link.status == UV_ENOBUFS);
    pair_close(&pair);
}

Test(link, a_full_pool_loses_its_longest_queue) {
    LinkPool pool = {0};
    Pair hoarder;
    Pair others[LINK_POOL_BYTES_MAX / (4 * MIB) - 1];
    pair_open(&hoarder, &pool);
    send_mib(&hoarder, 7);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        pair_open(&others[i], &pool);
        send_mib(&others[i], 4);
        cr_assert_leq(pool.queued_bytes, LINK_POOL_BYTES_MAX);
    }
    send_mib(others, 2);
    cr_assert(hoarder.closed);
    pair_close(&hoarder);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        cr_assert_not(others[i].closed);
        pair_close(&others[i]);
    }
    cr_assert_eq(pool.queued_bytes, 0);
}

Test(link, a_finished_link_delivers_its_queue_and_gives_it_back_to_the_pool) {
    LinkPool pool = {0};
    Pair pair;
    pair_open(&pair, &pool);
    send_mib(&pair, 1);
    cr_assert_gt(pool.queued_bytes, 0);
    link_finish(&pair.link);
    size_t received = 0;
    for (ssize_t size = -1; size != 0; run()) {
        char bytes[1 << 16];
        size = recv(pair.other_end, bytes, sizeof bytes, MSG_DONTWAIT);
        received += size > 0 ? (size_t)size : 0;
    }
    cr_assert_eq(received, MIB);
    cr_assert(pool.queued_bytes == 0 && LIST_EMPTY(&pool.queuing));
    pair_close(&pair);
}

typedef struct {
    Pair pair;
    size_t sent;
    size_t received;
} Counted;

// Each byte tells its place in the stream.
static uint8_t byte_at(size_t offset) {
    return (uint8_t)(offset % 251);
}

static void send_next(Counted *counted, size_t size) {
    uint8_t *bytes = NEW_ARRAY(uint8_t, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = byte_at(counted->sent++);
    }
    link_send(&counted->pair.link, (Bytes){bytes, size});
    free(bytes);
}

// Returns whether the stream goes on.
static bool receive_some(Counted *counted) {
    uint8_t bytes[1 << 16];
    ssize_t size = recv(counted->pair.other_end, bytes, sizeof bytes, MSG_DONTWAIT);
    for (ssize_t i = 0; i < size; i++) {
        if (bytes[i] != byte_at(counted->received++)) {
            cr_assert_fail("byte %zu is out of place", counted->received);
        }
    }
    return size != 0;
}

// The first few are sent more than they read, so the kernel takes some sends in part or not at all.
static void assert_turns_arrive_whole(LinkPool *pool) {
    enum {
        LINKS = BURST_SENDS_MAX + 20,
        CLOGGED = 3,
        TURNS = 120,
    };
    Counted *links = NEW_ARRAY(Counted, LINKS);
    for (int i = 0; i < LINKS; i++) {
        pair_open(&links[i].pair, pool);
    }
    Random random = {1};
    size_t most_queued = 0;
    for (int turn = 1; turn <= TURNS; turn++) {
        link_pool_gather(pool);
        for (int i = 0; i < LINKS; i++) {
            for (int sends = random_chance(&random, 1) || i == 0 ? 2 : 1; sends > 0; sends--) {
                send_next(&links[i], 1 + (size_t)random_below(&random, i < CLOGGED ? 40000 : 60));
            }
            if (turn == TURNS) {
                link_finish(&links[i].pair.link);
            }
        }
        link_pool_send(pool);
        most_queued = pool->queued_bytes > most_queued ? pool->queued_bytes : most_queued;
        receive_some(&links[random_below(&random, 4 * CLOGGED)]);
        run();
    }
    cr_assert_gt(most_queued, 0);
    for (Counted *counted = links; counted < links + LINKS; counted++) {
        while (receive_some(counted)) {
            run();
        }
        cr_assert_eq(counted->received, counted->sent);
        pair_close(&counted->pair);
    }
    free(links);
}

static Burst *burst_or_skip(void) {
    Burst *burst = burst_create();
    if (!burst) {
        cr_skip_test("this system does not allow io_uring");
    }
    return burst;
}

Test(link, gathered_sends_arrive_whole_and_in_order) {
    LinkPool pool = {.burst = burst_or_skip()};
    assert_turns_arrive_whole(&pool);
    burst_destroy(pool.burst);
}

Test(link, so_do_they_where_there_are_no_bursts) {
    assert_turns_arrive_whole(&(LinkPool){0});
}

// For the rest of this test's process.
static void forbid_system_call(uint32_t number) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {COUNT_OF(rules), rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) < 0) {
        cr_skip_test("this system does not allow seccomp");
    }
}

Test(link, so_do_they_when_the_kernel_stops_taking_bursts) {
    LinkPool pool = {.burst = burst_or_skip()};
    // Or newer releases of libuv would make a ring too, and abort when they could not use it.
    forbid_system_call(SYS_io_uring_setup);
    forbid_system_call(SYS_io_uring_enter);
    assert_turns_arrive_whole(&pool);
    burst_destroy(pool.burst);
}

Test(link, there_are_no_bursts_where_a_ring_is_refused_or_cannot_send) {
    forbid_system_call(SYS_io_uring_enter);
    cr_assert_null(burst_create());
    forbid_system_call(SYS_io_uring_setup);
    cr_assert_null(burst_create());
}

Test(link, a_peer_that_has_gone_fails_only_its_own_send_in_a_burst) {
    LinkPool pool = {.burst = burst_or_skip()};
    Counted gone = {0};
    Counted other = {0};
    pair_open(&gone.pair, &pool);
    pair_open(&other.pair, &pool);
    setsockopt(gone.pair.other_end, SOL_SOCKET, SO_LINGER, &(struct linger){true, 0},
               sizeof(struct linger));
    close(gone.pair.other_end);
    for (int turn = 0; turn < 2; turn++) {
        link_pool_gather(&pool);
        send_next(&gone, 10);
        send_next(&other, 10);
        receive_some(&other);
        cr_assert_eq(other.received, other.sent - 10);
        link_pool_send(&pool);
    }
    cr_assert_eq(gone.pair.link.status, UV_ECONNRESET);
    receive_some(&other);
    cr_assert_eq(other.received, 20);
    pair_close(&other.pair);
    cr_assert(gone.pair.closed);
    burst_destroy(pool.burst);
}
