// `bots`: what they measure, and how they end when their match does not.
#include <signal.h>

#include "common/base/text.h"
#include "server/tools/swarm.h"
#include "tests/support/server.h"

SUITE(live_bots);

Test(live_bots, they_say_why_they_could_not_play) {
    TestServer server = test_server_start(WORDS("--pack", QUICK_PACK));
    Program lost = program_run(1, WORDS("breakwater-server", "bots", "--connect",
                                        server.connect.text, "--room", "nowhere", "--spectate"));
    assert_contains(program_err(&lost), "no room has that name");
    test_server_stop(&server);
    TEXT_COPY(server.address.host, "localhost");
    lost = program_run(
        1, WORDS("breakwater-server", "bots", "--connect", address_format(&server.address).text));
    assert_contains(program_err(&lost), "the server cannot be reached: connection refused");
}

Test(live_bots, an_interrupt_makes_them_leave_and_report) {
    TestServer server = test_server_start(WORDS(NULL));
    Program bots = program_start(
        WORDS("breakwater-server", "bots", "--connect", server.connect.text, "--room", "quay"));
    WAIT_UNTIL(strstr(program_err(&server.program), "player_joined"));
    cr_assert_eq(program_stop(&bots, SIGINT), 0, "%s", program_err(&bots));
    assert_contains(program_out(&bots), "quay: unfinished");
    test_server_stop(&server);
    assert_contains(program_err(&server.program), "player_left");
}

Test(live_bots, they_count_what_comes_after_the_warm_up_and_not_the_joining) {
    TestServer server = test_server_start(WORDS("--pack", QUICK_PACK, "--max-speed", "20"));
    Swarm swarm;
    swarm_start(&swarm, &(SwarmOptions){.session.address = server.address,
                                        .rooms = 1,
                                        .clients = 1,
                                        .strategy = STRATEGY_EXPERT,
                                        .speed = 20});
    RemoteBot *bot = swarm.rooms->bots;
    while (bot->joined_ms == 0) {
        cr_assert(swarm_step(&swarm));
    }
    remote_bot_poll(bot);
    uint64_t joining_bytes = bot->session.viewer.bytes_received;
    cr_assert_eq(bot->observed.bytes, 0);
    int32_t spawned_before = bot->enemies;
    bot->joined_ms -= WARM_UP_MS;
    while (swarm_step(&swarm)) {
    }
    const Waves *waves = &bot->session.viewer.content->waves;
    uint64_t enemies = 0;
    for (int32_t row = 0; row < (int32_t)waves->rows.count; row++) {
        for (size_t column = 0; column < waves->columns.count; column++) {
            enemies += (uint64_t)waves_counts(waves, row)[column];
        }
    }
    cr_assert_eq(bot->match.phase, PHASE_VICTORY);
    cr_assert_eq(bot->observed.spawns + spawned_before, enemies);
    cr_assert(bot->observed.hits > 0 && bot->observed.bytes > 0);
    cr_assert_leq(bot->observed.bytes, bot->session.viewer.bytes_received - joining_bytes);
    swarm_deinit(&swarm);
    test_server_stop(&server);
}
