// A pack's folder lies over the shipped one.
#include "common/files/pack.h"
#include "tests/support/suite.h"

SUITE(pack);

#define MAP "0220\n1114\n"

static Pack load(PackPaths paths) {
    Pack pack;
    Errors errors = {0};
    pack_load(&pack, paths, &errors);
    assert_no_errors(&errors);
    return pack;
}

static void refuse(PackPaths paths, size_t count, const char *expected) {
    Pack pack;
    Errors errors = {0};
    cr_assert_not(pack_load(&pack, paths, &errors));
    cr_assert_eq(pack.count, 0);
    cr_assert_eq(errors.count, count);
    assert_error(&errors, expected);
    errors_deinit(&errors);
}

// Replaces every shipped file.
static const char *write_pack(void) {
    scratch_file("pack/rules.ini", "[rules]\nlives=3\ngold=0");
    scratch_file("pack/enemies.ini", "[enemy rat]\nhealth=1\nspeed=1");
    scratch_file("pack/allies.ini", "[ally cat]\ncost=1\ndamage=1\nreload=1\nrange=1");
    scratch_file("pack/default.waves", "1 100");
    scratch_file("pack/a.map", MAP);
    scratch_file("pack/a-b.map", MAP);
    return scratch_path("pack");
}

Test(pack, the_shipped_pack_loads_and_an_empty_folder_changes_nothing) {
    Pack shipped = load((PackPaths){0});
    scratch_file("pack/readme.txt", "");
    Pack overlaid = load((PackPaths){.folder = scratch_path("pack")});
    cr_assert(shipped.count > 1 && overlaid.count == shipped.count);
    cr_assert_eq(overlaid.items[0].content->hash, shipped.items[0].content->hash);
    pack_deinit(&shipped);
    pack_deinit(&overlaid);
}

Test(pack, files_replace_their_namesakes_and_add_to_the_rest) {
    const char *folder = write_pack();
    scratch_file("pack/bats.ini", "[enemy bat]\nhealth=1\nspeed=1");
    scratch_file("pack/default.waves", "1 2 100");
    scratch_file("pack/a-b.waves", "1 2 100\n3 4 100");
    Pack pack = load((PackPaths){.folder = folder});
    cr_assert_eq(pack.count, 2);
    cr_assert_str_eq(pack.items[0].id, "a");
    const Content *content = pack.items[0].content;
    cr_assert(content->rules.lives == 3 && content_find_enemy(content, "bat") == 1);
    cr_assert(content->waves.rows.count == 1 && pack.items[1].content->waves.rows.count == 2);
    pack_deinit(&pack);
}

Test(pack, a_map_is_chosen_by_id_or_file_and_its_name_is_not_hashed) {
    const char *folder = write_pack();
    Pack by_id = load((PackPaths){folder, "a-b", NULL, NULL});
    Pack by_file = load((PackPaths){folder, scratch_file("Other.txt", MAP),
                                    scratch_file("table.csv", "Rats,Delay\r\n1,100\r\n"), NULL});
    cr_assert(by_id.count == 1 && by_file.count == 1);
    cr_assert_str_eq(by_id.items[0].id, "a-b");
    cr_assert_str_eq(by_file.items[0].id, "Other");
    cr_assert_eq(by_id.items[0].content->hash, by_file.items[0].content->hash);
    pack_deinit(&by_id);
    pack_deinit(&by_file);
}

Test(pack, an_error_in_a_shared_file_is_reported_once) {
    const char *folder = write_pack();
    scratch_file("pack/rules.ini", "[rules]\nlives=0\ngold=0");
    scratch_file("pack/default.waves", "1 2 3");
    scratch_file("pack/c.map", "1x4");
    refuse((PackPaths){.folder = folder}, 3, "c.map:1: 'x'");
}

Test(pack, what_is_missing_is_named) {
    const char *folder = write_pack();
    refuse((PackPaths){.folder = scratch_path("nowhere")}, 1, "nowhere: cannot open the folder");
    refuse((PackPaths){folder, "z", NULL, NULL}, 1,
           "z: no such file, and the pack's maps are a, a-b");
    refuse((PackPaths){folder, NULL, scratch_path("lost"), NULL}, 1, "lost: cannot open");
}
