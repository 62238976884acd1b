// The server, installed and packaged by the real make targets.
#include <signal.h>
#include <unistd.h>

#include "common/base/text.h"
#include "tests/server/operating/operator.h"

SUITE(operating_install);

// With the server that is being tested, which make is told not to build again.
static void make(const char *goal, const char *variable, const char *value) {
    const char *script = "server=$(command -v breakwater-server); unset MAKEFLAGS; "
                         "make -o \"$server\" BUILD=\"${server%/*}\" PREFIX=/opt/game $0 \"$1=$2\"";
    program_run(0, WORDS("sh", "-c", script, goal, variable, value));
}

static void play_from_the_root(const char *installed) {
    const char *link = scratch_path("link");
    cr_assert_eq(symlink(installed, link), 0);
    Program server = program_start(
        WORDS("env", "-C", "/", link, "--listen", "127.0.0.1:0", "--state", scratch_path("state")));
    WAIT_UNTIL(*program_out(&server) || !program_is_running(&server));
    Program bots = program_run(0, WORDS("env", "-C", "/", link, "bots", "--seconds", "1", "--json",
                                        "--connect", text_at(operator_status(), "listen")));
    cr_assert_eq(number_at(program_json(&bots), "connected"), 1);
    cr_assert_eq(program_stop(&server, SIGTERM), 0);
}

static const char *files_in(const char *folder) {
    Program find = program_run(0, WORDS("find", folder, "-type", "f", "-printf", "%P\n"));
    return program_out(&find);
}

Test(operating_install, it_runs_from_anywhere_and_uninstalls_all_but_changed_settings) {
    const char *stage = scratch_path("a stage");
    make("install-server", "DESTDIR", stage);
    cr_assert_null(strstr(files_in(stage), "/art/"));
    const char *unit =
        file_text(scratch_path("a stage/opt/game/lib/systemd/system/breakwater-server.service"));
    assert_contains(unit, "ExecStart=/opt/game/bin/breakwater-server serve "
                          "--config /opt/game/etc/breakwater/server.ini");
    const char *follow_links =
        "cd \"$0\" && grep -ohP '\\]\\(\\K(?!http)[^)#]+' *.md | xargs -r ls";
    Program linked =
        program_run(0, WORDS("sh", "-c", follow_links,
                             scratch_path("a stage/opt/game/share/doc/breakwater-server")));
    assert_contains(program_out(&linked), "changelog.md");
    play_from_the_root(scratch_path("a stage/opt/game/bin/breakwater-server"));
    make("uninstall", "DESTDIR", stage);
    cr_assert_str_empty(files_in(stage));

    const char *settings = scratch_file("a stage/opt/game/etc/breakwater/server.ini", "prune=yes");
    make("install-server", "DESTDIR", stage);
    make("uninstall", "DESTDIR", stage);
    cr_assert_str_eq(files_in(stage), "opt/game/etc/breakwater/server.ini\n");
    cr_assert_str_eq(file_text(settings), "prune=yes");
}

Test(operating_install, the_package_has_what_the_server_needs_and_no_more) {
    make("deb-server", "DEB_FOLDER", scratch_path("packages"));
    Paths packages = {0};
    Errors errors = {0};
    folder_list(scratch_path("packages"), ".deb", &packages, &errors);
    cr_assert_eq(packages.count, 1);
    Program depends = program_run(0, WORDS("dpkg-deb", "--field", packages.items[0], "Depends"));
    assert_contains(program_out(&depends), "libuv1");
    assert_contains(program_out(&depends), "liburing");
    assert_contains(program_out(&depends), "libmicrohttpd12");
    cr_assert_null(strstr(program_out(&depends), "sdl"));
    program_run(0, WORDS("dpkg-deb", "--extract", packages.items[0], scratch_path("root")));
    cr_assert(file_exists(scratch_path("root/etc/breakwater/server.ini")));
    play_from_the_root(scratch_path("root/usr/bin/breakwater-server"));
    paths_deinit(&packages);
}
