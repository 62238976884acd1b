// A dial's events and its memory, however far it gets, against a socket that the test holds.
#include "common/net/dial.h"

#include <unistd.h>

#include "common/base/text.h"
#include "tests/support/suite.h"

SUITE(dial);

typedef struct {
    Dial dial;
    int openings;
    int endings;
    CloseReason reason;
} Owner;

static void on_opened(Dial *dial, const Tls *tls) {
    cr_assert_null(tls);
    CONTAINER_OF(dial, Owner, dial)->openings++;
}

static void on_ended(Dial *dial, CloseReason reason, const char *text) {
    Owner *owner = CONTAINER_OF(dial, Owner, dial);
    owner->endings++;
    owner->reason = reason;
    (void)text;
}

static const DialEvents EVENTS = {.opened = on_opened, .ended = on_ended};

// Until it listens, it refuses.
static int bind_loopback(Address *address) {
    struct sockaddr_in four;
    uv_ip4_addr("127.0.0.1", 0, &four);
    struct sockaddr *name = (struct sockaddr *)&four;
    int bound = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(bind(bound, name, sizeof four) == 0 &&
              getsockname(bound, name, &(socklen_t){sizeof four}) == 0);
    *address = address_of_socket(name);
    return bound;
}

static void finish(uv_loop_t *loop) {
    uv_run(loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(loop), 0);
}

Test(dial, after_a_hang_up_at_any_stage_nothing_is_told_and_nothing_is_left) {
    bool was_open = false;
    for (int turns = 0; !was_open; turns++) {
        Address address;
        int server = bind_loopback(&address);
        listen(server, 1);
        uv_loop_t loop;
        uv_loop_init(&loop);
        Owner *owner = NEW(Owner);
        dial_start(&owner->dial, &loop, &address, false, &EVENTS);
        for (int i = 0; i < turns && owner->openings == 0; i++) {
            uv_run(&loop, UV_RUN_ONCE);
        }
        was_open = owner->openings > 0;
        dial_hang_up(&owner->dial);
        cr_assert_eq(owner->endings, 0);
        free(owner);
        close(server);
        finish(&loop);
    }
}

Test(dial, a_server_that_never_answered_is_unreachable_and_one_that_did_is_lost) {
    Address address;
    int server = bind_loopback(&address);
    uv_loop_t loop;
    uv_loop_init(&loop);
    Owner owner = {0};
    dial_start(&owner.dial, &loop, &address, false, &EVENTS);
    uv_run(&loop, UV_RUN_DEFAULT);
    cr_assert(owner.openings == 0 && owner.endings == 1 && owner.reason == CLOSE_UNREACHABLE);

    listen(server, 1);
    TEXT_COPY(address.host, "LocalHost");
    dial_start(&owner.dial, &loop, &address, false, &EVENTS);
    while (owner.openings == 0 && owner.endings == 1) {
        uv_run(&loop, UV_RUN_ONCE);
    }
    close(server);
    finish(&loop);
    cr_assert(owner.openings == 1 && owner.endings == 2 && owner.reason == CLOSE_LOST);
}
