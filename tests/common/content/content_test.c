// Whole contents: any that is accepted reads back, at any size and in any locale.
#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/common/content/fixture.h"

SUITE(content);

static const char *const RICH[] = {
    FIXTURE_RULES "health_growth=4.25\nendless=yes\n[difficulty hard]\nname=Hard\nhealth=130\n"
                  "[enemy goblin]\nname=IMP \"Bo\"\nabout=Gate #2; quick\nhealth=10\nspeed=1.75\n"
                  "[upgrade b]\nfrom=archer\ncost=9\nabout=\nsprite=x/y\n" FIXTURE_ARCHER
                  "about=Shoots\nattack=pierce\nradius=0.4\nshot=ice\n"
                  "[upgrade c]\nfrom=b\ncost=1\nattack=single\nslow=30\nslow_time=1.5\n"
                  "[upgrade d]\nfrom=b\ncost=2\nname=é\nTARGETING=FIRST\n",
    "Title\nwave,GOBLINS,delay,bosses,health,notes\n1,5,100,1,120,calm\n2,18,1500,0,100\n",
    "name=A \"b\"\nabout=c, d\ntheme=frost\nally=c 1 0\n022000\n111144\n000344\n033305\n030005\n",
};

static void mutate(Buffer *text, const char *original, Random *random) {
    static const char *const INSERTS[] = {
        "",
        "\n",
        " ",
        "\t",
        ",",
        ";",
        "\"",
        "#",
        "=",
        "[",
        "]",
        "/",
        "0",
        "1",
        "3",
        "4",
        "9",
        ".",
        "-",
        "a",
        ":",
        "\r",
        "\xC2\xA0",
        "\xE2\x80\x8B",
        "\xCC\x81",
        "\xFF",
        "\xEE\x80\x80",
        "\xE0\xA5\x98",
    };
    buffer_append(text, bytes_of_text(original));
    size_t at = (size_t)random_below(random, (int32_t)text->count);
    for (int edits = 1 + random_below(random, 3); edits > 0 && at < text->count; edits--) {
        char *edited = text_format("%.*s%s%s", (int)at, buffer_text(text),
                                   INSERTS[random_below(random, COUNT_OF(INSERTS))],
                                   buffer_text(text) + at + random_below(random, 2));
        text->count = 0;
        buffer_append(text, bytes_of_text(edited));
        free(edited);
    }
}

Test(content, a_damaged_file_is_refused_with_a_reason_or_reads_back_the_same) {
    enum {
        SEEDS = 4000
    };
    int accepted = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const char *parts[] = {RICH[0], RICH[1], RICH[2]};
        Buffer text = {0};
        mutate(&text, parts[seed % 3], &(Random){seed});
        parts[seed % 3] = buffer_text(&text);
        Errors errors = {0};
        Content *content = texts_read((Texts){NULL, parts[0], parts[1], parts[2]}, &errors);
        cr_assert_eq(content == NULL, errors.count > 0, "seed %d", (int)seed);
        if (content) {
            assert_reads_back(content);
            accepted++;
        }
        content_release(content);
        errors_deinit(&errors);
        ARRAY_FREE(&text);
    }
    cr_assert(accepted > SEEDS / 20 && accepted < SEEDS / 2, "%d accepted", accepted);
}

static void make_locale(const char *language, const char *name) {
    char *const arguments[] = {
        "localedef", "-i", (char *)language, "-f", "UTF-8", (char *)scratch_path(name), NULL};
    pid_t child = 0;
    int status = 0;
    cr_assert_eq(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    cr_assert(waitpid(child, &status, 0) == child && status == 0, "is `locales` installed?");
}

Test(content, german_and_turkish_locales_give_the_same_hash) {
    static const char *const LOCALES[][2] = {{"de_DE", "de_DE.UTF-8"}, {"tr_TR", "tr_TR.UTF-8"}};
    Texts texts = {NULL, RICH[0], RICH[1], RICH[2]};
    Hash plain = texts_hash(texts);
    setenv("LOCPATH", scratch_path(""), 1);
    for (size_t i = 0; i < COUNT_OF(LOCALES); i++) {
        make_locale(LOCALES[i][0], LOCALES[i][1]);
        cr_assert_not_null(setlocale(LC_ALL, LOCALES[i][1]));
        cr_assert_str_eq(localeconv()->decimal_point, ",");
        cr_assert_eq(texts_hash(texts), plain);
    }
    setlocale(LC_ALL, "C");
}

static void write_most_units(Buffer *out) {
    buffer_printf(out, FIXTURE_RULES);
    for (int i = 0; i < ENEMY_KINDS_MAX; i++) {
        buffer_printf(out, "[enemy e%030d]\nhealth=1000000000\nspeed=30\n", i);
    }
    for (int i = 0; i < ALLY_KINDS_MAX; i++) {
        if (i % UPGRADE_LEVELS_MAX == 0) {
            buffer_printf(out, "[ally a%030d]\ndamage=1\nreload=600\nrange=200\n", i);
        } else {
            buffer_printf(out, "[upgrade a%030d]\nfrom=a%030d\n", i, i - 1);
        }
        buffer_printf(out, "cost=1000000000\nname=%063d\nabout=%0159d\n", i, i);
    }
}

// A road that winds through every other row, with an ally on each site between.
static void write_largest_map(Buffer *out) {
    const int last = MAP_SIDE_MAX - 1;
    for (int y = 0; y <= last; y++) {
        Buffer allies = {0};
        for (int x = 0; x <= last; x++) {
            bool road = y % 2 == 0 || x == (y % 4 == 1 ? last : 0);
            buffer_printf(out, "%c", !road ? '2' : y == last ? '4' : '1');
            if (!road) {
                buffer_printf(&allies, "ally=a%030d %d %d\n", x, x, y);
            }
        }
        buffer_printf(out, "\n%s", buffer_text(&allies));
        ARRAY_FREE(&allies);
    }
}

Test(content, the_largest_pack_is_read_and_one_more_of_anything_is_refused) {
    Buffer units = {0};
    Buffer waves = {0};
    Buffer map = {0};
    write_most_units(&units);
    write_largest_map(&map);
    for (int i = 0; i < WAVES_MAX; i++) {
        buffer_printf(&waves, "20000 20000 20000 20000 20000 600000\n");
    }
    Content *content =
        texts_accept((Texts){NULL, buffer_text(&units), buffer_text(&waves), buffer_text(&map)});
    cr_assert_eq(content->map.roads.items[0].length, (64 * 129 - 1) * CELL);
    cr_assert_eq(content->allies.items[ALLY_KINDS_MAX - 1].total_cost, INT32_MAX);
    content_release(content);

    buffer_printf(&waves, "1 1 1 1 1 1\n1 1 1 1 1 1\n");
    buffer_printf(&map, "0\n0\n");
    texts_refuse(
        (Texts){"[enemy x]\n[ally x]", buffer_text(&units), buffer_text(&waves), buffer_text(&map)},
        "more:1: a pack has at most 64 enemies\nmore:2: a pack has at most 512 allies\n"
        "waves:10000: a table has at most 9999\nmap:8257: a map has at most 128 rows");
    ARRAY_FREE(&units);
    ARRAY_FREE(&waves);
    ARRAY_FREE(&map);
}

Test(content, a_ninth_level_is_refused) {
    Buffer more = {0};
    buffer_printf(&more, "[upgrade u2]\nfrom=archer\ncost=1\n");
    for (int level = 3; level <= UPGRADE_LEVELS_MAX + 2; level++) {
        buffer_printf(&more, "[upgrade u%d]\nfrom=u%d\ncost=1\n", level, level - 1);
    }
    texts_refuse((Texts){.more = buffer_text(&more)}, "more:22: an ally has at most 8 levels");
    ARRAY_FREE(&more);
}

Test(content, a_megabyte_of_one_thing_gives_few_and_short_errors) {
    static const char *const PIECES[] = {"1",          "1 ",      "\"",      "a\n",
                                         "[ally a]\n", "goblin,", "\xCC\x81"};
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        Buffer text = {0};
        while (text.count + strlen(PIECES[i]) <= TEXT_FILE_BYTES_MAX) {
            buffer_append(&text, bytes_of_text(PIECES[i]));
        }
        Errors errors = {0};
        Bytes bytes = buffer_bytes(&text);
        cr_assert_null(content_read_texts(bytes, bytes, bytes, &errors));
        Buffer printed = {0};
        errors_write(&errors, &printed);
        cr_assert_lt(printed.count, 32 * 1024, "%s", PIECES[i]);
        ARRAY_FREE(&printed);
        errors_deinit(&errors);
        ARRAY_FREE(&text);
    }
}
