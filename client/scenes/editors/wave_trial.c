// Shows a rehearsal's wave, or hands its match to the embedded server.
#include "client/scenes/editors/wave_trial.h"

#include "common/base/text.h"

enum {
    FAST_SPEED = 3
};

void wave_trial_start(WaveTrial *trial, Scene *scene, Content *content, int32_t wave,
                      bool to_play) {
    wave_trial_end(trial, scene);
    trial->to_play = to_play;
    rehearsal_start(&trial->rehearsal, content, wave);
    scene_widget(scene, "trial")->hidden = false;
    widget_set_text(scene_widget(scene, "trial_title"),
                    TR(scene->ui, "editor.rehearsing", {"wave", .number = wave}));
}

void wave_trial_end(WaveTrial *trial, Scene *scene) {
    theatre_close(&trial->theatre);
    battlefield_deinit(&trial->field);
    rehearsal_end(&trial->rehearsal);
    scene_widget(scene, "trial")->hidden = true;
}

static void take_over(WaveTrial *trial, Stage *stage) {
    Errors errors = {0};
    Replay replay;
    if (rehearsal_replay(&trial->rehearsal, &replay, &errors)) {
        journey_play_from(stage, &replay, bot_match_world(&trial->rehearsal.match)->view.tick);
        replay_close(&replay);
    }
    stage_complain(stage, &errors);
}

static void play_on(WaveTrial *trial, Scene *scene, float seconds) {
    Rehearsal *rehearsal = &trial->rehearsal;
    const World *world = bot_match_world(&rehearsal->match);
    if (!trial->theatre.content) {
        theatre_open(&trial->theatre, rehearsal->content, &world->view);
        trial->tick = world->view.tick;
    }
    trial->tick +=
        seconds * TICKS_PER_SECOND * (scene_widget(scene, "fast")->value ? FAST_SPEED : 1.0);
    while (world->view.tick < trial->tick && world->view.match.phase == PHASE_BATTLE &&
           bot_match_step(&rehearsal->match)) {
        theatre_follow(&trial->theatre, &rehearsal->match.news);
    }
    theatre_play(&trial->theatre, trial->tick, seconds);
    battlefield_play_cues(scene->ui, &trial->theatre);
    const Match *match = &theatre_view(&trial->theatre)->match;
    widget_set_text(scene_widget(scene, "trial_title"),
                    TR(scene->ui,
                       match->phase == PHASE_BATTLE ? "editor.watching" : "editor.watched",
                       {"wave", .number = match->wave}, {"lives", .number = match->lives}));
}

void wave_trial_update(WaveTrial *trial, Scene *scene, float seconds) {
    Rehearsal *rehearsal = &trial->rehearsal;
    if (rehearsal->content) {
        stage_keep_awake(scene->stage);
    }
    if (!rehearsal->done) {
        return;
    }
    if (!rehearsal->arrived) {
        int32_t wave = bot_match_world(&rehearsal->match)->view.match.wave;
        stage_notify(scene->stage, TR(scene->ui, "editor.fell", {"wave", .number = wave}));
        wave_trial_end(trial, scene);
    } else if (trial->to_play) {
        take_over(trial, scene->stage);
        wave_trial_end(trial, scene);
    } else {
        play_on(trial, scene, seconds);
    }
}

void wave_trial_draw(WaveTrial *trial, const Ui *ui, Rect area, DrawList *list) {
    if (trial->theatre.content) {
        battlefield_fit(&trial->field, ui, trial->theatre.content, area, list);
        battlefield_draw_ground(&trial->field, list);
        battlefield_draw_match(&trial->field, &trial->theatre, list);
    }
}
