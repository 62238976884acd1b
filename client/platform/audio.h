// Sound effects and music. With no sound device everything here quietly does nothing.
#pragma once

#include <SDL_mixer.h>

#include "client/platform/loader.h"

enum {
    AUDIO_CHANNELS = 24,
    SOUND_GAP_MS = 70, // Between two of the same.
    SOUND_VOICES_MAX = 3,
};

typedef struct {
    Job job;
    bool open;
    char *folder;
    Mix_Chunk *effects[SOUND_COUNT];
    Mix_Music *music;
    uint64_t next_allowed_ms[SOUND_COUNT];
} Audio;

// Opens the device, and has the loader decode the sounds in the data folder.
void audio_init(Audio *audio, Loader *loader, const char *folder);
// Stop the loader first.
void audio_deinit(Audio *audio);

// Follows the volumes, and starts the music once it has loaded.
void audio_update(Audio *audio, const Settings *settings, Errors *errors);
// Says whether it played. Each effect is limited in rate and in voices.
bool audio_play(Audio *audio, Sound sound, uint64_t now_ms);
