// Files that are cut short, damaged or made to do harm.
#include "common/replay/compress.h"
#include "common/replay/playback.h"
#include "common/replay/rerun.h"
#include "tests/support/journals.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(damage);

// Its content is small, as each test opens it thousands of times.
static Buffer small_journal(int32_t turns) {
    Errors errors = {0};
    Content *content = content_read_texts(
        bytes_of_text("[rules]\nlives=9999\ngold=99\nendless=yes\n[enemy a]\nhealth=9\nspeed=2\n"
                      "[ally b]\ncost=9\ndamage=2\nreload=0.3\nrange=2\n"),
        bytes_of_text("a delay\n9 200\n"), bytes_of_text("2220\n1114\n"), &errors);
    assert_no_errors(&errors);
    Buffer journal = monkey_journal(content, 1, turns);
    content_release(content);
    return journal;
}

static bool holds_start_of(const Replay *replay, const Buffer *journal) {
    return replay->records.count <= journal->count - REPLAY_PREFIX_BYTES &&
           memcmp(replay->records.items, journal->items + REPLAY_PREFIX_BYTES,
                  replay->records.count) == 0;
}

static void assert_plays(const Replay *replay) {
    Playback playback = {.replay = replay};
    cr_assert(playback_seek(&playback, 0) && playback_play(&playback, replay->ticks));
    cr_assert_eq(replay_verify(replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
    playback_deinit(&playback);
}

// Returns how many different lengths of match were had.
static int cut_at_every_byte(const Buffer *file, const Buffer *journal) {
    size_t kept = 0;
    int lengths = 0;
    for (size_t size = 0; size <= file->count; size++) {
        Replay replay;
        Errors errors = {0};
        bool opens = replay_open(&replay, (Source){"cut", {file->items, size}}, &errors);
        bool right = opens ? holds_start_of(&replay, journal) && replay.records.count >= kept &&
                                 replay.complete == (size == file->count)
                           : kept == 0 && !strstr(errors.kept.items[0].message, "damaged");
        if (!right) {
            cr_assert_fail("cut at byte %zu of %zu", size, file->count);
        }
        if (replay.records.count > kept) {
            cr_assert(file != journal || replay.records.count == size - REPLAY_PREFIX_BYTES);
            assert_plays(&replay);
            kept = replay.records.count;
            lengths++;
        }
        replay_close(&replay);
        errors_deinit(&errors);
    }
    cr_assert_eq(kept, journal->count - REPLAY_PREFIX_BYTES);
    return lengths;
}

Test(damage, a_journal_cut_at_any_byte_plays_its_whole_records) {
    Buffer journal = small_journal(600);
    cr_assert_gt(cut_at_every_byte(&journal, &journal), 50);
    ARRAY_FREE(&journal);
}

Test(damage, a_replay_cut_at_any_byte_plays_its_whole_blocks) {
    Buffer journal = small_journal(1500);
    Buffer file = {0};
    replay_compress(buffer_bytes(&journal), &file);
    cr_assert_gt(cut_at_every_byte(&file, &journal), 1);
    ARRAY_FREE(&file);
    ARRAY_FREE(&journal);
}

// Returns how often the damage passed for a file cut short.
static int damage_every_byte(Buffer *file, const Buffer *journal) {
    Random random = {1};
    int shortened = 0;
    for (size_t at = REPLAY_PREFIX_BYTES; at < file->count; at++) {
        uint8_t flip = (uint8_t)(1 << random_below(&random, 8));
        Replay replay;
        Errors errors = {0};
        file->items[at] ^= flip;
        bool opens = replay_open(&replay, (Source){"bad", buffer_bytes(file)}, &errors);
        file->items[at] ^= flip;
        const char *message = opens ? "" : errors.kept.items[errors.kept.count - 1].message;
        bool whole = replay.records.count == journal->count - REPLAY_PREFIX_BYTES;
        if (opens ? !holds_start_of(&replay, journal) || (replay.complete && !whole)
                  : !strstr(message, "byte") && !strstr(message, "cut short")) {
            cr_assert_fail("damage at byte %zu: %s", at, message);
        }
        shortened += opens && !replay.complete;
        replay_close(&replay);
        errors_deinit(&errors);
    }
    return shortened;
}

Test(damage, at_any_byte_is_named_or_harmless) {
    Buffer journal = small_journal(600);
    Buffer file = {0};
    replay_compress(buffer_bytes(&journal), &file);
    cr_assert_eq(damage_every_byte(&journal, &journal), 0);
    // Only a block's three-byte header can say that more was to come.
    cr_assert_leq(damage_every_byte(&file, &journal), 3);
    ARRAY_FREE(&file);
    ARRAY_FREE(&journal);
}

Test(damage, zeros_after_a_power_cut_are_a_torn_tail) {
    Buffer journal = small_journal(600);
    memset(journal.items + journal.count - 100, 0, 100);
    Replay replay = journal_open(&journal);
    cr_assert_not(replay.complete);
    assert_plays(&replay);
    replay_close(&replay);
    ARRAY_FREE(&journal);
}

Test(damage, a_decompression_bomb_is_refused_before_it_expands) {
    // zstd frames of 4 GiB, with that size declared and left out.
    static const uint8_t HEADS[][14] = {{0x28, 0xB5, 0x2F, 0xFD, 0xC0, 0x38, 0, 0, 0, 0, 1},
                                        {0x28, 0xB5, 0x2F, 0xFD, 0x00, 0x38}};
    static const uint8_t RUN_OF_128_KIB[] = {0x02, 0x00, 0x10, 'x'};
    for (size_t i = 0; i < COUNT_OF(HEADS); i++) {
        Buffer file = {0};
        replay_prefix_write(STORAGE_ZSTD, &file);
        buffer_append(&file, (Bytes){HEADS[i], i == 0 ? 14 : 6});
        for (int block = 0; block < 1 << 15; block++) {
            buffer_append(&file, (Bytes){RUN_OF_128_KIB, sizeof RUN_OF_128_KIB});
        }
        Buffer out = {0};
        size_t used;
        replay_expand(bytes_from(buffer_bytes(&file), REPLAY_PREFIX_BYTES), &out, &used);
        cr_assert_eq(out.count, 0);
        Replay replay;
        Errors errors = {0};
        cr_assert_not(replay_open(&replay, (Source){"bomb", buffer_bytes(&file)}, &errors));
        assert_error(&errors, i == 0 ? "expands to more than" : "damaged");
        errors_deinit(&errors);
        ARRAY_FREE(&file);
    }
}

Test(damage, a_frame_in_an_early_format_of_zstd_is_not_expanded) {
    // Version 0.7, with one raw block.
    static const uint8_t FRAME[] = {0x27, 0xB5, 0x2F, 0xFD, 0x20, 1, 0x40, 0, 1, 'x', 0xC0, 0, 0};
    Buffer out = {0};
    size_t used;
    cr_assert_eq(replay_expand((Bytes){FRAME, sizeof FRAME}, &out, &used), EXPAND_DAMAGED);
    cr_assert_eq(out.count, 0);
}

static void spoil_the_map(Record *record) {
    if (record->kind == RECORD_HEADER) {
        record->header.map = bytes_of_text("1104");
    }
}

static void skip_a_checkpoints_tick(Record *record) {
    record->tick += record->kind == RECORD_CHECKPOINT;
}

static void end_early(Record *record) {
    record->kind = record->kind == RECORD_ORDER ? RECORD_END : record->kind;
}

static void turn_the_clock_back(Record *record) {
    record->tick = record->kind == RECORD_END ? 0 : record->tick;
}

Test(damage, sound_records_that_make_no_match_are_refused) {
    static const struct {
        RecordEdit *edit;
        const char *error;
    } CASES[] = {
        {spoil_the_map, "its content is wrong"},
        {skip_a_checkpoints_tick, "damaged after tick 0,"},
        {end_early, "damaged after tick 0,"},
        {turn_the_clock_back, "damaged after tick"},
    };
    Buffer journal = small_journal(600);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer file = journal_edit(&journal, CASES[i].edit);
        Replay replay;
        Errors errors = {0};
        cr_assert_not(replay_open(&replay, (Source){"odd", buffer_bytes(&file)}, &errors));
        assert_error(&errors, CASES[i].error);
        errors_deinit(&errors);
        ARRAY_FREE(&file);
    }
    ARRAY_FREE(&journal);
}

Test(damage, a_simulation_that_costs_too_much_is_refused) {
    Buffer journal = small_journal(600);
    Replay replay = journal_open(&journal);
    Verification result = replay_verify(&replay, 1000);
    Errors errors = {0};
    verification_report(&result, "long.bwr", &errors);
    assert_error(&errors, "long.bwr: simulating it would take too long");
    errors_deinit(&errors);
    replay_close(&replay);
    ARRAY_FREE(&journal);
}
