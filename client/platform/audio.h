// Sound effects and music. With no sound device everything here quietly does nothing.
#pragma once

#include <SDL_mixer.h>

#include "client/platform/workers.h"
#include "client/ui/settings.h"
#include "client/ui/sounds.h"

enum {
    AUDIO_CHANNELS = 24,
    SOUND_GAP_MS = 70, // Between two of the same.
    SOUND_VOICES_MAX = 3,
};

typedef struct {
    Task task;
    Errors errors;
    bool open;
    char *folder;
    Mix_Chunk *effects[SOUND_COUNT];
    Mix_Music *music;
    uint64_t next_allowed_ms[SOUND_COUNT];
} Audio;

// Opens the device, and has a worker decode the sounds in `folder`, whose string it takes over.
void audio_init(Audio *audio, Workers *workers, char *folder);
// Stop the workers first.
void audio_deinit(Audio *audio);

// Once it is, `errors` hears of the sounds that are broken.
bool audio_is_loaded(Audio *audio, Errors *errors);
// Follows the volumes, and plays or pauses the music.
void audio_update(Audio *audio, const Settings *settings, bool with_music);
// Each effect is limited in rate and in voices.
void audio_play(Audio *audio, Sound sound);
