// `check` holds art to the part of SVG that the game draws.
#include "common/files/files.h"
#include "tests/support/program.h"

SUITE(art);

Test(art, the_shipped_art_passes_and_the_users_own_is_looked_at_too) {
    program_run(0, WORDS("breakwater-server", "check"));
    setenv("XDG_DATA_HOME", scratch_path("own"), true);
    scratch_file("own/breakwater/art/cut.svg", "<svg>\n<g>");
    Program check = program_run(1, WORDS("breakwater-server", "check"));
    assert_contains(program_err(&check), "cut.svg:2: no element found");
}

Test(art, each_thing_that_would_be_drawn_wrongly_is_named_with_its_line) {
    scratch_file("pack/art/figures/bat.svg",
                 "<svg><title>Bat</title><metadata><any fill='red'/></metadata>\n"
                 "<use href='#a'/>\n"
                 "<rect fill='goldenrod'/>\n"
                 "<rect style='stroke: #11223344; fill:none'/>\n"
                 "<g opacity='.5'/>\n"
                 "<path fill='url(#late)' clip-path='url(#c)'/>\n"
                 "<linearGradient id='late' y2='1'/>\n"
                 "<radialGradient id='fine' r='9' gradientUnits='userSpaceOnUse'/>\n"
                 "<path fill='url(#fine)' stroke='#A0b1c2' opacity='.5'/></svg>");
    Program check =
        program_run(1, WORDS("breakwater-server", "check", "--pack", scratch_path("pack")));
    const char *said = program_err(&check);
    assert_contains(said, "bat.svg:2: the game cannot draw <use>");
    assert_contains(said, "bat.svg:3: fill: write the colour 'goldenrod' as #rrggbb");
    assert_contains(said, "bat.svg:4: stroke: write the colour '#11223344'");
    assert_contains(said, "bat.svg:5: a group's opacity");
    assert_contains(said, "bat.svg:6: fill: define the gradient url(#late) before");
    assert_contains(said, "bat.svg:6: the game ignores 'clip-path'");
    assert_contains(said, "bat.svg:7: y2: write '1' as a percentage");
    cr_assert(!strstr(said, ":1:") && !strstr(said, ":8:") && !strstr(said, ":9:"), "%s", said);
}

Test(art, what_only_an_xml_parser_would_understand_is_refused) {
    scratch_file("pack/art/a.svg",
                 "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>\n"
                 "<!ENTITY red '#ff0000'>]><svg xmlns='&ns;'><rect fill='&red;'/>\n"
                 "<svg:rect/></svg>");
    static const uint8_t UTF_16[] = {0xFF, 0xFE, '<', 0, 'g', 0, '/', 0, '>', 0};
    cr_assert(file_save(scratch_path("pack/art/b.svg"), (Bytes){UTF_16, sizeof UTF_16}, FILE_SHARED,
                        &(Errors){0}));
    Program check =
        program_run(1, WORDS("breakwater-server", "check", "--pack", scratch_path("pack")));
    const char *said = program_err(&check);
    assert_contains(said, "a.svg:2: the game does not fill in '&red;'");
    assert_contains(said, "a.svg:3: the game cannot draw <svg:rect>");
    assert_contains(said, "b.svg: save the file as UTF-8");
    cr_assert_null(strstr(said, "a.svg:1:"));
}
