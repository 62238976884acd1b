// Reading the tests' texts, and judging the results.
#include "tests/common/content/fixture.h"

#include "common/base/text.h"

static const char UNITS[] =
    FIXTURE_RULES FIXTURE_ARCHER "[enemy goblin]\nhealth=10\nspeed=1\n"
                                 "[enemy gold_goblin]\nhealth=20\nspeed=2\n"
                                 "[enemy ogre]\nhealth=30\nspeed=1\n"
                                 "[enemy golem]\nname=Steinriese Ü\nhealth=40\nspeed=0.5\n"
                                 "[enemy dragon]\nhealth=50\nspeed=1\nflying=yes\n";

Content *texts_read(Texts texts, Errors *errors) {
    Source units[] = {source_of("units", texts.units ? texts.units : UNITS),
                      source_of("more", texts.more ? texts.more : "")};
    ContentSources sources = {units, COUNT_OF(units),
                              source_of("waves", texts.waves ? texts.waves : "goblin,delay\n1,100"),
                              source_of("map", texts.map ? texts.map : "0220\n1114\n"), false};
    return content_read(sources, errors);
}

Content *texts_accept(Texts texts) {
    Errors errors = {0};
    Content *content = texts_read(texts, &errors);
    assert_no_errors(&errors);
    assert_reads_back(content);
    return content;
}

Hash texts_hash(Texts texts) {
    Content *content = texts_accept(texts);
    Hash hash = content->hash;
    content_release(content);
    return hash;
}

void texts_refuse(Texts texts, const char *expected) {
    Errors errors = {0};
    cr_assert_null(texts_read(texts, &errors), "accepted, instead of: %s", expected);
    Buffer printed = {0};
    errors_write(&errors, &printed);
    const char *all = buffer_text(&printed);
    const char *line = all;
    for (const char *start = expected; *start;) {
        size_t length = strcspn(start, "\n");
        cr_assert(strncmp(line, start, length) == 0, "expected:\n%s\ngot:\n%s", expected, all);
        line += strcspn(line, "\n") + 1;
        start += length + (start[length] == '\n');
    }
    cr_assert_str_empty(line, "expected only:\n%s\ngot:\n%s", expected, all);
    ARRAY_FREE(&printed);
    errors_deinit(&errors);
}

// For arrays of plain integers.
#define ASSERT_SAME(a, b)                                                                     \
    cr_assert(                                                                                \
        (a).count == (b).count &&                                                             \
            ((a).count == 0 || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)), \
        #a " differs")

#define ASSERT_SAME_RUN(a, b, first, last)                                                   \
    cr_assert(!memcmp(&(a)->first, &(b)->first,                                              \
                      (size_t)((const char *)(&(a)->last + 1) - (const char *)&(a)->first)), \
              #a " differs from " #first " to " #last)

static void assert_same_enemy(const EnemyKind *a, const EnemyKind *b) {
    cr_assert(text_equal(a->id, b->id) && text_equal(a->name, b->name) &&
              text_equal(a->about, b->about) && text_equal(a->sprite, b->sprite));
    ASSERT_SAME_RUN(a, b, health, flying);
}

static void assert_same_ally(const AllyKind *a, const AllyKind *b) {
    cr_assert(text_equal(a->id, b->id) && text_equal(a->name, b->name) &&
              text_equal(a->about, b->about) && text_equal(a->sprite, b->sprite) &&
              text_equal(a->shot, b->shot));
    ASSERT_SAME_RUN(a, b, cost, hits_flying);
    ASSERT_SAME_RUN(a, b, armour_break_percent, upgrades);
}

static void assert_same_units(const Content *a, const Content *b) {
    ASSERT_SAME_RUN(&a->rules, &b->rules, lives, endless);
    cr_assert(a->rules.endless_cycle == b->rules.endless_cycle &&
              a->default_difficulty == b->default_difficulty &&
              a->difficulties.count == b->difficulties.count &&
              a->enemies.count == b->enemies.count && a->allies.count == b->allies.count);
    for (size_t i = 0; i < a->difficulties.count; i++) {
        cr_assert_str_eq(a->difficulties.items[i].name, b->difficulties.items[i].name);
        ASSERT_SAME_RUN(&a->difficulties.items[i], &b->difficulties.items[i], health_percent,
                        lives_percent);
    }
    for (size_t i = 0; i < a->enemies.count; i++) {
        assert_same_enemy(&a->enemies.items[i], &b->enemies.items[i]);
    }
    for (size_t i = 0; i < a->allies.count; i++) {
        assert_same_ally(&a->allies.items[i], &b->allies.items[i]);
    }
}

static void assert_same_map(const Map *a, const Map *b) {
    cr_assert(text_equal(a->name, b->name) && text_equal(a->about, b->about) &&
              text_equal(a->theme, b->theme) && a->health_percent == b->health_percent &&
              a->width == b->width && a->roads.count == b->roads.count);
    ASSERT_SAME(a->tiles, b->tiles);
    ASSERT_SAME(a->allies, b->allies);
    for (size_t i = 0; i < a->roads.count; i++) {
        ASSERT_SAME(a->roads.items[i].cells, b->roads.items[i].cells);
    }
}

void assert_reads_back(const Content *content) {
    Errors errors = {0};
    Content *again =
        content_read_texts(buffer_bytes(&content->units_text), buffer_bytes(&content->waves_text),
                           buffer_bytes(&content->map_text), &errors);
    assert_no_errors(&errors);
    cr_assert_eq(again->hash, content->hash);
    assert_same_units(content, again);
    ASSERT_SAME(content->waves.columns, again->waves.columns);
    ASSERT_SAME(content->waves.rows, again->waves.rows);
    ASSERT_SAME(content->waves.counts, again->waves.counts);
    assert_same_map(&content->map, &again->map);
    content_release(again);
}
