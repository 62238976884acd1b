// A theatre that follows a world, and one that plays that world's replay.
#include "client/model/theatre.h"

#include "common/files/pack.h"
#include "common/forecast/bot_match.h"
#include "tests/client/model/walk_watch.h"
#include "tests/support/suite.h"

SUITE(theatre);

typedef struct {
    int32_t sights[SIGHT_KIND_COUNT];
    uint32_t cues;
    size_t most;
} Sighted;

// A long step lets every earlier sight expire, so each is counted once.
static void play_and_count(Theatre *theatre, int32_t tick, Sighted *tally) {
    cr_assert(theatre_play(theatre, tick, 10));
    ARRAY_EACH (sight, &theatre->sights) {
        tally->sights[sight->kind]++;
    }
    tally->cues |= theatre_take_cues(theatre);
    tally->most = theatre->sights.count > tally->most ? theatre->sights.count : tally->most;
}

static Sighted follow(BotMatch *match, Pack *pack, const char *waves, Strategy strategy) {
    Errors errors = {0};
    pack_load(pack, (PackPaths){.folder = straight_pack(waves)}, &errors);
    assert_no_errors(&errors);
    Content *content = pack->items[0].content;
    bot_match_init(match, content,
                   (MatchTerms){1, 1, .difficulty = content->default_difficulty, strategy}, true);
    const World *world = bot_match_world(match);
    Theatre theatre = {0};
    theatre_open(&theatre, content, &world->view);
    Sighted tally = {0};
    while (bot_match_step(match)) {
        theatre_follow(&theatre, &match->news);
        play_and_count(&theatre, world->view.tick, &tally);
        cr_assert(view_equal(theatre_view(&theatre), &world->view));
    }
    theatre_close(&theatre);
    return tally;
}

Test(theatre, shows_a_world_and_its_replay_alike) {
    Pack pack = {0};
    BotMatch match;
    Sighted lived = follow(&match, &pack, "6 0 0 0 0 900\n7 0 0 0 0 900\n", STRATEGY_EXPERT);
    cr_assert_eq(lived.sights[SIGHT_DEATH] + lived.sights[SIGHT_LEAK], 13);
    cr_assert_eq(lived.sights[SIGHT_COIN], lived.sights[SIGHT_DEATH]);
    cr_assert_gt(lived.sights[SIGHT_IMPACT], 0);
    uint32_t expected =
        1U << SOUND_BUILD | 1U << SOUND_WAVE | 1U << SOUND_DEATH | 1U << SOUND_VICTORY;
    cr_assert_eq(lived.cues & expected, expected);

    recorder_finish(&match.recorder);
    Replay replay;
    Errors errors = {0};
    cr_assert(
        replay_open(&replay, (Source){"replay", buffer_bytes(&match.recorder.journal)}, &errors));
    Theatre theatre = {0};
    cr_assert(theatre_open_replay(&theatre, &replay));
    Sighted replayed = {0};
    for (int32_t tick = 1; tick <= bot_match_world(&match)->view.tick; tick++) {
        play_and_count(&theatre, tick, &replayed);
    }
    cr_assert_eq(replayed.sights[SIGHT_DEATH], lived.sights[SIGHT_DEATH]);
    cr_assert_eq(replayed.sights[SIGHT_IMPACT], lived.sights[SIGHT_IMPACT]);
    cr_assert(theatre_seek(&theatre, 40));
    cr_assert_eq(theatre.tick, 40);
    cr_assert_eq(theatre.sights.count, 0);
    theatre_close(&theatre);
    replay_close(&replay);
    bot_match_deinit(&match);
    pack_deinit(&pack);
}

Test(theatre, bounds_the_sights_of_a_horde_that_leaks) {
    Pack pack = {0};
    BotMatch match;
    Sighted tally = follow(&match, &pack, "2000 0 0 0 0 0\n", STRATEGY_IDLE);
    cr_assert_eq(tally.most, SIGHTS_MAX);
    cr_assert_eq(tally.sights[SIGHT_DEATH], 0);
    cr_assert(tally.cues & 1U << SOUND_DEFEAT);
    bot_match_deinit(&match);
    pack_deinit(&pack);
}
