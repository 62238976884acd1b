// The file of settings, the flags over it, and `admin reload`.
#include "server/io/config.h"

#include <unistd.h>

#include "common/base/text.h"
#include "tests/server/operating/operator.h"

SUITE(operating_config);

static bool load(Config *config, const char *text, Errors *errors) {
    char *words[] = {"serve", "--config", (char *)scratch_file("server.ini", text)};
    return config_load(config, (Arguments){words + 1, 2}, errors);
}

Test(operating_config, the_example_has_every_key_with_its_default) {
    setenv("HOME", scratch_path("home"), true);
    Program enabled =
        program_run(0, WORDS("sed", "-n", "s/^#\\([a-z]\\)/\\1/p", "docs/deploy/server.ini"));
    unsetenv("XDG_STATE_HOME");
    Config shown;
    Config defaults;
    Errors errors = {0};
    load(&shown, program_out(&enabled), &errors);
    load(&defaults, "", &errors);
    assert_no_errors(&errors);
    cr_assert_str_eq(shown.state, defaults.state);
    memcpy(shown.state, defaults.state, sizeof shown.state);
    shown.file = defaults.file;
    cr_assert_arr_eq(&shown, &defaults, sizeof shown);

    Program help = program_run(0, WORDS("breakwater-server", "serve", "--help"));
    const char *flag = strstr(program_out(&help), "\n  --config ");
    for (char name[32]; sscanf(flag = strchr(flag + 1, '\n'), " --%31s", name) == 1 &&
                        !text_equal(name, "help");) {
        text_to_id(name);
        char *key = text_format("\n#%s =", name);
        assert_contains(file_text("docs/deploy/server.ini"), key);
        free(key);
    }
    assert_contains(flag, "--help");
}

// As from a shell variable that is not set. The server would have started with no password.
Test(operating_config, an_empty_name_for_the_file_is_an_error) {
    char *words[] = {"serve", "--config", ""};
    Config config;
    Errors errors = {0};
    cr_assert_not(config_load(&config, (Arguments){words + 1, 2}, &errors));
    assert_error(&errors, "cannot open");
    errors_deinit(&errors);
}

Test(operating_config, each_timeout_sets_its_own_member) {
    Config config;
    Errors errors = {0};
    load(&config,
         "hello_timeout=2\nsilence_timeout=3\nlag_timeout=4\nseat_timeout=5\nlobby_timeout=6\n"
         "sleep_timeout=7",
         &errors);
    assert_no_errors(&errors);
    LobbySettings lobby = config_server_options(&config).lobby;
    cr_assert(lobby.hello_ms == 2000 && lobby.silence_ms == 3000 && lobby.lag_ms == 4000);
    cr_assert(lobby.seat_hold_ms == 5000 && lobby.grace_ms == 6000 && lobby.sleep_ms == 7000);
}

Test(operating_config, it_is_read_as_people_type_it_with_paths_from_its_own_folder) {
    setenv("HOME", "/home/ann", true);
    Config config;
    Errors errors = {0};
    load(&config,
         "\xEF\xBB\xBF[Server]\r\n  Max-Speed: 2 # two\r\nPassword = \"a#b;c\"\r\nprune=ON\r\n"
         "pack = mine\r\nmap = brookside\r\nwaves = /a.waves\r\nhello_timeout = 1.5\r\nstate = ~/s",
         &errors);
    assert_no_errors(&errors);
    cr_assert(config.lobby.max_speed == 2 && config.prune && config.lobby.hello_ms == 1500);
    cr_assert_str_eq(config.lobby.password, "a#b;c");
    cr_assert_str_eq(config.pack, scratch_path("mine"));
    cr_assert_str_eq(config.state, "/home/ann/s");
    cr_assert_str_eq(config.map, "brookside");
    cr_assert_str_eq(config.waves, "/a.waves");
}

Test(operating_config, every_mistake_is_named_by_its_line_and_none_shows_the_password) {
    char *text = text_format("max_sped = 2\nmax_rooms = 0\nmetrics = a:b\n[rooms]\n"
                             "password marker\npassword marker=1\npasword marker\n"
                             "password = marker ;1\npassword = marker%0*d\nmax_rooms = 1\n",
                             PASSWORD_BYTES - 6, 0);
    Program serve = program_run(1, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--config",
                                         scratch_file("server.ini", text)));
    free(text);
    const char *const *expected =
        WORDS(":1: unknown key 'max_sped': did you mean 'max_speed'?", ":2: max_rooms: 0 is out of",
              ":3: metrics: 'a:b' is not HOST:PORT", ":4: the only heading",
              ":5: ", ":6: ", ":7: ", ":8: ' ;' starts a comment", ":9: password: longer than 127",
              ":10: 'max_rooms' is already");
    for (; *expected; expected++) {
        assert_contains(program_err(&serve), *expected);
    }
    cr_assert_null(strstr(program_err(&serve), "marker"));
    program_run(2, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--password", "a"));
}

static size_t waves_for(const TestServer *server, const char *room, int32_t max_speed) {
    TestClient client;
    test_client_join(&client, server, JOIN_OPEN, room, "Ann");
    cr_assert_eq(client.session.viewer.welcome.max_speed, max_speed);
    size_t waves = client.session.viewer.content->waves.rows.count;
    test_client_close(&client);
    return waves;
}

Test(operating_config, a_reload_takes_all_or_nothing_and_open_rooms_keep_their_pack) {
    scratch_file("a.waves", "1 0 0 0 0 100\n");
    const char *path = scratch_file("server.ini", "waves = a.waves\nmax_speed = 5\nmax_rooms = 1");
    TestServer server = test_server_start(WORDS("--config", path, "--max-rooms", "9"));
    cr_assert_eq(waves_for(&server, "old", 5), 1);

    scratch_file("server.ini", "waves = a.waves\nmax_speed = 7\nmax_rooms = 1\nsnapshot_rate = 9");
    scratch_file("a.waves", "1 0 0 0 0 100\n1 0 0 0 100\n");
    Program bad_pack = ADMIN(1, "reload");
    assert_contains(program_err(&bad_pack), "a.waves:2: ");
    cr_assert_eq(waves_for(&server, "between", 5), 1);

    scratch_file("a.waves", "1 0 0 0 0 100\n1 0 0 0 0 100\n");
    for (int i = 0; i < 2; i++) {
        Program reload = ADMIN(0, "reload");
        cr_assert_str_eq(program_out(&reload), "reloaded; these need a restart: snapshot_rate\n");
    }
    cr_assert_eq(waves_for(&server, "new", 7), 2);
    cr_assert_eq(waves_for(&server, "old", 7), 1);

    scratch_file("server.ini", "password = marker\nmax_speed = fast");
    Program bad_file = ADMIN(1, "reload");
    assert_contains(program_err(&bad_file), "server.ini:2: ");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "new"), "welcome");
    scratch_file("server.ini", "password = marker");
    ADMIN(0, "reload");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "new"), "password");
    test_server_stop(&server);
    cr_assert_null(strstr(program_err(&server.program), "marker"));
}
