// A real server is killed, stopped and starved of disk, and no match is lost.
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/number.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/replay/rerun.h"
#include "server/core/room_keys.h"
#include "server/tools/swarm.h"
#include "tests/support/server.h"
#include "tests/support/views.h"

SUITE(live_crash);

static Replay open_replay(const char *path) {
    Buffer bytes = {0};
    Errors errors = {0};
    Replay replay;
    file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, &errors);
    replay_open(&replay, (Source){path, buffer_bytes(&bytes)}, &errors);
    assert_no_errors(&errors);
    ARRAY_FREE(&bytes);
    return replay;
}

// Returns how many commands the bot was told were taken.
static size_t assert_commands_kept(const TestServer *server, const RemoteBot *bot) {
    const Welcome *welcome = &bot->session.viewer.welcome;
    char *path = text_format("%s/replays/%s.bwr", server->state, welcome->match);
    Replay replay = open_replay(path);
    RecordCursor cursor = replay_cursor(&replay, replay.marks.items);
    size_t found = 0;
    int32_t last = 0;
    for (Record record; record_cursor_next(&cursor, &record);) {
        if (record.kind == RECORD_ORDER && record.order.seat == welcome->seat &&
            record.order.number > 0) {
            cr_assert_gt(record.order.number, last, "%s: a command was taken twice", path);
            last = record.order.number;
            found += found < bot->taken.count && bot->taken.items[found] == last;
        }
    }
    cr_assert_eq(found, bot->taken.count, "%s: an acknowledged command is missing", path);
    record_cursor_deinit(&cursor);
    replay_close(&replay);
    free(path);
    return found;
}

static bool all_joined(const Swarm *swarm) {
    for (int32_t i = 0; i < swarm->options.rooms * swarm->bots_per_room; i++) {
        if (swarm->rooms[i / swarm->bots_per_room].bots[i % swarm->bots_per_room].joined_ms == 0) {
            return false;
        }
    }
    return true;
}

static void play_for(Swarm *swarm, int32_t ms) {
    uv_update_time(&swarm->loop);
    for (uint64_t end = uv_now(&swarm->loop) + (uint64_t)ms;
         uv_now(&swarm->loop) < end && swarm_step(swarm);) {
    }
}

static int32_t setting(const char *name, int32_t usual) {
    int64_t value;
    return getenv(name) && number_parse(getenv(name), 0, &value) ? (int32_t)value : usual;
}

// `make kills` runs this with more rooms and kills, on the shipped pack.
Test(live_crash, kill_9_at_random_moments_loses_no_match_and_no_command) {
    const char *pack = getenv("KILL_PACK") ? getenv("KILL_PACK") : QUICK_PACK;
    const char *const *options = WORDS("--pack", pack, "--max-speed", "1000");
    int32_t rooms = setting("KILL_ROOMS", 6);
    int32_t kills = setting("KILLS", 6);
    Random random = {(uint64_t)setting("KILL_SEED", 1)};
    TestServer server = test_server_start(options);
    Swarm swarm;
    swarm_start(&swarm, &(SwarmOptions){.session.address = server.address,
                                        .rooms = rooms,
                                        .clients = 4,
                                        .strategy = STRATEGY_EXPERT,
                                        .speed = setting("KILL_SPEED", 5)});
    while (!all_joined(&swarm)) {
        swarm_step(&swarm);
    }
    for (int32_t kill = 0; kill < kills; kill++) {
        play_for(&swarm, random_below(&random, 800));
        cr_assert_not(swarm.done, "the matches ended after %d kills", kill);
        cr_assert_eq(program_stop(&server.program, SIGKILL), 128 + SIGKILL);
        cr_assert_null(strstr(program_err(&server.program), " error "), "%s",
                       program_err(&server.program));
        test_server_restart(&server, options);
    }
    for (int32_t room = 0; room < rooms; room++) {
        swarm.rooms[room].bots[0].options.speed = SPEED_MAX;
    }
    while (swarm_step(&swarm)) {
    }
    test_server_stop(&server);
    test_server_verify(&server, (size_t)rooms);
    size_t commands = 0;
    for (int32_t i = 0; i < rooms * 4; i++) {
        const RemoteBot *bot = &swarm.rooms[i / 4].bots[i % 4];
        cr_assert(match_is_over(&bot->match));
        cr_assert_eq(bot->session.viewer.checksum_mismatches, 0);
        commands += assert_commands_kept(&server, bot);
    }
    cr_assert_gt(commands, (size_t)rooms * 4);
    if (getenv("KILLS")) {
        printf("%d rooms, %d kills, %zu acknowledged commands kept\n", rooms, kills, commands);
    }
    swarm_deinit(&swarm);
}

static void start_battle(TestClient *client) {
    cr_assert_eq(test_client_command(client, (Command){.kind = COMMAND_START}), REFUSAL_NONE);
    cr_assert_eq(test_client_command(client, (Command){COMMAND_BUILD, .cell = {7, 2}}),
                 REFUSAL_NONE);
    test_client_command(client, (Command){COMMAND_READY, .value = true});
    LOOP_UNTIL(view_has_enemies(test_client_view(client)));
}

static void play_out(TestClient *client) {
    test_client_command(client, (Command){COMMAND_SPEED, .value = 100});
    while (!match_is_over(&test_client_view(client)->match)) {
        LOOP_UNTIL(test_client_view(client)->match.phase != PHASE_BATTLE);
        test_client_command(client, (Command){COMMAND_READY, .value = true});
    }
    viewer_leave(&client->session.viewer);
    LOOP_UNTIL(client->session.state == SESSION_ENDED);
    test_client_close(client);
}

static Replay open_journal(const TestServer *server) {
    Paths journals = test_server_files(server, "journals");
    cr_assert_eq(journals.count, 1);
    Replay replay = open_replay(journals.items[0]);
    paths_deinit(&journals);
    return replay;
}

Test(live_crash, sigterm_and_restart_give_the_same_hash) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    TestClient ann;
    test_client_join(&ann, &server, JOIN_OPEN, "harbour", "Ann");
    Join seat = ann.session.viewer.join;
    start_battle(&ann);
    test_server_stop(&server);
    LOOP_UNTIL(ann.session.state == SESSION_RECONNECTING);
    int32_t last_seen = test_client_view(&ann)->tick;
    test_client_close(&ann);
    Replay stopped = open_journal(&server);
    cr_assert_eq(stopped.ticks, last_seen);

    // With another pack, which a running match does not notice.
    test_server_restart(&server, WORDS("--max-speed", "100"));
    Replay restarted = open_journal(&server);
    cr_assert_gt(restarted.marks.count, stopped.marks.count);
    cr_assert_eq(restarted.hash, stopped.hash);
    replay_close(&stopped);
    replay_close(&restarted);

    test_client_open(&ann, &(SessionOptions){.address = server.address});
    viewer_join(&ann.session.viewer, &seat);
    LOOP_UNTIL(ann.session.viewer.in_room);
    cr_assert_eq(view_ally_at(test_client_view(&ann), (Cell){7, 2}), 0);
    play_out(&ann);
    test_server_verify(&server, 1);
    test_server_stop(&server);
}

Test(live_crash, a_full_disk_is_told_to_all_and_the_match_goes_on) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    TestClient ann;
    test_client_join(&ann, &server, JOIN_OPEN, "harbour", "Ann");
    Paths journals = test_server_files(&server, "journals");
    struct stat status;
    cr_assert_eq(stat(journals.items[0], &status), 0);
    paths_deinit(&journals);
    // In the middle of the next record.
    struct rlimit full = {(rlim_t)status.st_size + 7, RLIM_INFINITY};
    cr_assert_eq(prlimit(server.program.pid, RLIMIT_FSIZE, &full, NULL), 0);
    start_battle(&ann);
    cr_assert_eq(ann.messages[MESSAGE_NOTICE], 1);
    cr_assert_eq(ann.last[MESSAGE_NOTICE].notice.kind, NOTICE_RECORDING_FAILS);
    WAIT_UNTIL(strstr(program_err(&server.program), "recording_fails"));

    full.rlim_cur = RLIM_INFINITY;
    cr_assert_eq(prlimit(server.program.pid, RLIMIT_FSIZE, &full, NULL), 0);
    LOOP_UNTIL(ann.last[MESSAGE_NOTICE].notice.kind == NOTICE_RECORDING_WORKS);
    play_out(&ann);
    test_server_verify(&server, 1);
    test_server_stop(&server);
}

Test(live_crash, a_damaged_journal_is_set_aside_whole_and_a_torn_one_is_cut) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    TestClient clients[2];
    char *paths[2];
    for (int i = 0; i < 2; i++) {
        test_client_join(&clients[i], &server, JOIN_CREATE, "", "Ann");
        start_battle(&clients[i]);
        paths[i] = text_format("%s/journals/%s.journal", server.state,
                               clients[i].session.viewer.welcome.match);
    }
    program_stop(&server.program, SIGKILL);
    FILE *torn = fopen(paths[0], "ab");
    FILE *damaged = fopen(paths[1], "r+b");
    cr_assert(torn && damaged);
    fputs("\x01\x02\x03", torn);
    fseek(damaged, 100, SEEK_SET);
    fputs("damage", damaged);
    fclose(torn);
    fclose(damaged);
    program_run(0, WORDS("cp", paths[1], scratch_path("as-it-was")));

    test_server_restart(&server, FAST_AND_QUICK);
    LOOP_UNTIL(clients[0].messages[MESSAGE_FULL] == 2 && clients[1].session.state == SESSION_ENDED);
    assert_contains(program_err(&server.program), "damaged after tick 0, in the record at byte 8");
    Paths aside = test_server_files(&server, "damaged");
    cr_assert_eq(aside.count, 1);
    program_run(0, WORDS("cmp", aside.items[0], scratch_path("as-it-was")));
    paths_deinit(&aside);
    test_client_close(&clients[1]);
    play_out(&clients[0]);
    test_server_verify(&server, 1);
    test_server_stop(&server);
    free(paths[0]);
    free(paths[1]);
}

Test(live_crash, two_servers_cannot_share_a_state_folder) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    Program second = program_run(
        1, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--state", server.state));
    assert_contains(program_err(&second), "another server is using this state folder");
    Program busy = program_run(1, WORDS("breakwater-server", "--listen", server.connect.text));
    assert_contains(program_err(&busy), "address already in use");
    test_server_stop(&server);
}

static bool holds(const Buffer *bytes, const void *secret, size_t size) {
    return memmem(bytes->items, bytes->count, secret, size) != NULL;
}

Test(live_crash, secrets_are_in_no_replay_or_log_and_only_the_owner_reads_them) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    TestClient ann;
    test_client_join(&ann, &server, JOIN_CREATE_PRIVATE, "", "Ann");
    Welcome welcome = ann.session.viewer.welcome;
    test_client_request(&ann, &(Request){REQUEST_CHAT, .chat = "marker-in-chat"});
    start_battle(&ann);
    play_out(&ann);
    test_server_stop(&server);

    Paths keys = test_server_files(&server, "keys");
    Paths replays = test_server_files(&server, "replays");
    struct stat status;
    cr_assert(keys.count == 1 && replays.count == 1 && stat(keys.items[0], &status) == 0);
    cr_assert_eq(status.st_mode & 0777, 0600);
    Buffer key_bytes = {0};
    Errors errors = {0};
    RoomKeys secrets;
    file_read(keys.items[0], 4096, &key_bytes, &errors);
    cr_assert(room_keys_decode(&secrets, buffer_bytes(&key_bytes)));
    cr_assert_str_eq(secrets.invite, welcome.invite);

    Replay replay = open_replay(replays.items[0]);
    cr_assert(holds(&replay.records, "archer", 6));
    cr_assert_not(holds(&replay.records, "127.0.0.1", 9));
    buffer_append(&replay.records, bytes_of_text(program_err(&server.program)));
    cr_assert_not(holds(&replay.records, secrets.seats[0].bytes, TOKEN_BYTES));
    cr_assert_not(holds(&replay.records, welcome.invite + 1, strlen(welcome.invite) - 1));
    cr_assert_not(holds(&replay.records, "marker-in-chat", 14));
    replay_close(&replay);
    room_keys_deinit(&secrets);
    ARRAY_FREE(&key_bytes);
    paths_deinit(&keys);
    paths_deinit(&replays);
}
