// Skips a recorded match to a wave on a thread.
#include "client/editor/rehearsal.h"

enum {
    ATTEMPTS = 3 // A bot with other likings may get further.
};

static void *rehearse(void *argument) {
    Rehearsal *rehearsal = argument;
    BotMatch *match = &rehearsal->match;
    for (int32_t seed = 1; seed <= ATTEMPTS && !rehearsal->arrived; seed++) {
        if (seed > 1) {
            bot_match_deinit(match);
        }
        const Content *content = rehearsal->content;
        bot_match_init(match, content, trial_terms(content, STRATEGY_EXPERT, seed), true);
        // Not bot_match_skip_to, which cannot be cancelled.
        while (!rehearsal->arrived && !rehearsal->cancelled && bot_match_step(match)) {
            rehearsal->arrived = bot_match_world(match)->view.match.wave >= rehearsal->wave;
        }
    }
    rehearsal->done = true;
    return NULL;
}

void rehearsal_start(Rehearsal *rehearsal, Content *content, int32_t wave) {
    rehearsal_end(rehearsal);
    rehearsal->content = content_retain(content);
    rehearsal->wave = wave;
    if (pthread_create(&rehearsal->thread, NULL, rehearse, rehearsal) != 0) {
        abort(); // As when memory runs out.
    }
}

void rehearsal_end(Rehearsal *rehearsal) {
    if (rehearsal->content) {
        rehearsal->cancelled = true;
        pthread_join(rehearsal->thread, NULL);
        bot_match_deinit(&rehearsal->match);
        content_release(rehearsal->content);
        *rehearsal = (Rehearsal){0};
    }
}

bool rehearsal_replay(Rehearsal *rehearsal, Replay *replay, Errors *errors) {
    Recorder *recorder = &rehearsal->match.recorder;
    recorder_checkpoint(recorder);
    return replay_open(replay, (Source){"rehearsal", buffer_bytes(&recorder->journal)}, errors);
}
