// The words of a list of changes, which replays keep for ever.
#include "common/view/edits.h"
#include "common/view/timeline.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(changes);

#define SPAN_OF(...) \
    ((WordSpan){(const int32_t[]){__VA_ARGS__}, COUNT_OF(((const int32_t[]){__VA_ARGS__}))})

static void assert_diff(Edits *edits, const View *view, WordSpan expected) {
    Words words = {0};
    edits_end(edits, view, &words);
    cr_assert_eq(words.count, expected.count);
    cr_assert(words.count == 0 ||
              memcmp(words.items, expected.items, words.count * sizeof *words.items) == 0);
    ARRAY_FREE(&words);
    edits_begin(edits, view);
}

Test(changes, an_enemy_costs_words_to_come_and_go_but_none_to_walk) {
    Edits edits = {0};
    View view = {.tick = 40, .match.lives = 20};
    *(Enemy *)edits_open(&edits, &view, TABLE_ENEMIES, 2) =
        (Enemy){.present = true, .kind = 3, .speed = 50, .start_tick = 40};
    // A row's head is 3 + its table + 16 * a mask of its cells.
    assert_diff(&edits, &view, SPAN_OF(3 + 0 + 16 * 1, 0, 20, 3 + 4 + 16 * (2 + 8), 2, 3, 50));
    view.tick = 99;
    edits_open(&edits, &view, TABLE_ENEMIES, 2);
    assert_diff(&edits, &view, (WordSpan){0});
    view.match.lives = 17;
    *(Enemy *)edits_open(&edits, &view, TABLE_ENEMIES, 2) = (Enemy){0};
    assert_diff(&edits, &view, SPAN_OF(3 + 0 + 16 * 1, 0, -3, 2 + 16 * 4, 2));
    edits_deinit(&edits);
    view_clear(&view);
}

Test(changes, nonsense_is_refused) {
    const WordSpan cases[] = {
        SPAN_OF(-1),
        SPAN_OF(19, 0),                // A delta is missing.
        SPAN_OF(19, 0, -1),            // Lives below zero.
        SPAN_OF(19, 1, 1),             // A second match.
        SPAN_OF(15, 0),                // No such table.
        SPAN_OF(7 + 16 * 2, 0, 5),     // No such kind of enemy.
        SPAN_OF(7 + 16 * 4, 0, 1),     // No such road.
        SPAN_OF(7 + 16 * 256, 0, 1),   // No such cell.
        SPAN_OF(7, ENEMIES_MAX),       // No such slot.
        SPAN_OF(2 + 16 * 4, 0),        // Nothing to remove.
        SPAN_OF(16 * (TICKS_MAX + 1)), // Past the end of time.
    };
    Content *content = frozen_content("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        View view = {0};
        cr_assert_not(view_apply(&view, content, cases[i]), "case %zu", i);
        view_clear(&view);
    }
    content_release(content);
}

Test(changes, a_timeline_plays_each_at_its_own_tick) {
    Content *content = frozen_content("");
    Timeline timeline = {0};
    cr_assert(timeline_append(&timeline, SPAN_OF(16 * 3, 19, 0, 7, 16 * 2, 19, 0, 1)));
    static const int32_t LIVES[] = {0, 0, 0, 7, 7, 8, 8};
    for (int32_t tick = 0; tick < (int32_t)COUNT_OF(LIVES); tick++) {
        cr_assert(timeline_play(&timeline, content, tick));
        cr_assert_eq(timeline.view.tick, min32(tick, 5));
        cr_assert_eq(timeline.view.match.lives, LIVES[tick]);
    }
    timeline_deinit(&timeline);
    content_release(content);
}
