// "Watch this wave" and "Play from this wave".
#pragma once

#include "client/editor/rehearsal.h"
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/stage.h"

// All zeros is none. It must not move.
typedef struct {
    Rehearsal rehearsal;
    bool to_play;
    Theatre theatre; // Open while the wave is watched.
    Battlefield field;
    double tick;
} WaveTrial;

// Opens the scene's `trial` dialog.
void wave_trial_start(WaveTrial *trial, Scene *scene, Content *content, int32_t wave, bool to_play);
void wave_trial_update(WaveTrial *trial, Scene *scene, float seconds);
void wave_trial_draw(WaveTrial *trial, const Ui *ui, Rect area, DrawList *list);
void wave_trial_end(WaveTrial *trial, Scene *scene);
