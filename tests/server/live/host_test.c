// The embedded server: a match continued after it has stopped, and one taken from a replay.
#include "common/base/text.h"
#include "common/replay/playback.h"
#include "server/host.h"
#include "tests/support/server.h"
#include "tests/support/views.h"

SUITE(live_host);

static Host *start_and_join(TestClient *client, const Join *join) {
    Errors errors = {0};
    Host *host = host_start(scratch_path("solo"), (PackPaths){.folder = QUICK_PACK}, &errors);
    assert_no_errors(&errors);
    test_client_open(client, &(SessionOptions){.address = host_address(host)});
    viewer_join(&client->session.viewer, join);
    LOOP_UNTIL(client->session.viewer.in_room || client->session.state == SESSION_ENDED);
    cr_assert(client->session.viewer.in_room, "%s", client->session.viewer.close_text);
    return host;
}

Test(live_host, a_match_that_was_left_in_battle_continues_paused) {
    Join join = {JOIN_OPEN, "solo", "Ann", token_draw()};
    TestClient ann;
    Host *host = start_and_join(&ann, &join);
    test_client_command(&ann, (Command){.kind = COMMAND_START});
    test_client_command(&ann, (Command){COMMAND_READY, .value = true});
    LOOP_UNTIL(view_has_enemies(test_client_view(&ann)));
    test_client_command(&ann, (Command){COMMAND_BUILD, .cell = {8, 4}});
    viewer_leave(&ann.session.viewer);
    LOOP_UNTIL(ann.session.state == SESSION_ENDED);
    test_client_close(&ann);
    host_stop(host);

    join.intent = JOIN_RETURN;
    host = start_and_join(&ann, &join);
    const View *view = test_client_view(&ann);
    cr_assert_eq(view->match.pause, PAUSE_ASKED);
    cr_assert_eq(view->match.wave, 1);
    cr_assert_neq(view_ally_at(view, (Cell){8, 4}), NO_SLOT);
    int32_t tick = view->tick;
    cr_assert_eq(test_client_command(&ann, (Command){.kind = COMMAND_RESUME}), REFUSAL_NONE);
    LOOP_UNTIL(view->tick > tick);
    test_client_close(&ann);
    host_stop(host);
}

Test(live_host, a_moment_of_a_replay_becomes_a_live_match) {
    const char *path = scratch_path("match.bwr");
    program_run(0, WORDS("breakwater-server", "simulate", "--pack", QUICK_PACK, "--players", "2",
                         "--record", path));
    Buffer bytes = {0};
    Errors errors = {0};
    Replay replay;
    file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, &errors);
    cr_assert(replay_open(&replay, (Source){path, buffer_bytes(&bytes)}, &errors));
    int32_t tick = replay.marks.items[3].tick + 20;
    Playback playback = {.replay = &replay};
    cr_assert(playback_seek(&playback, tick));
    Join join = {JOIN_RETURN, "from-replay", "Ann", token_draw()};
    host_adopt(scratch_path("solo"), &replay, tick, &join, &errors);
    assert_no_errors(&errors);

    TestClient ann;
    Host *host = start_and_join(&ann, &join);
    const View *view = test_client_view(&ann);
    cr_assert_eq(view->tick, tick);
    cr_assert_eq(view->match.wave, playback.timeline.view.match.wave);
    cr_assert_eq(view->seats[0].earned, playback.timeline.view.seats[0].earned);
    cr_assert(view->seats[1].bot && view->match.pause == PAUSE_ASKED);
    cr_assert_eq(test_client_command(&ann, (Command){.kind = COMMAND_RESUME}), REFUSAL_NONE);
    LOOP_UNTIL(view->tick > tick);
    test_client_close(&ann);
    host_stop(host);
    playback_deinit(&playback);
    replay_close(&replay);
    ARRAY_FREE(&bytes);
}
