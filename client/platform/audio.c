// Audio through SDL_mixer.
#include "client/platform/audio.h"

#include <SDL.h>

#include "common/base/number.h"
#include "common/base/text.h"

static void load(Job *job, Loader *loader) {
    Audio *audio = CONTAINER_OF(job, Audio, job);
    for (int i = 0; i <= SOUND_COUNT; i++) {
        const char *name = i < SOUND_COUNT ? SOUND_NAMES[i] : "music";
        if (!loader_begin_item(loader, job, LOADING_SOUNDS)) {
            return;
        }
        char *path = text_format("%s/%s.ogg", audio->folder, name);
        bool loaded = i < SOUND_COUNT ? (audio->effects[i] = Mix_LoadWAV(path)) != NULL
                                      : (audio->music = Mix_LoadMUS(path)) != NULL;
        if (!loaded) {
            errors_add(&job->errors, (Place){path, 0}, "missing, or not an Ogg Vorbis sound");
        }
        free(path);
    }
}

void audio_init(Audio *audio, Loader *loader, const char *folder) {
    const int buffer_samples = 1024;
    *audio = (Audio){.job = {.run = load}, .folder = text_format("%s/sounds", folder)};
    audio->open = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                  Mix_OpenAudio(MIX_DEFAULT_FREQUENCY, MIX_DEFAULT_FORMAT, 2, buffer_samples) == 0;
    if (audio->open) {
        Mix_AllocateChannels(AUDIO_CHANNELS);
        loader_add(loader, &audio->job, SOUND_COUNT + 1);
    } else {
        fprintf(stderr, "breakwater: playing without sound: %s\n", SDL_GetError());
    }
}

void audio_deinit(Audio *audio) {
    if (audio->open) {
        Mix_FreeMusic(audio->music);
        for (int i = 0; i < SOUND_COUNT; i++) {
            Mix_FreeChunk(audio->effects[i]);
        }
        Mix_CloseAudio();
        Mix_Quit();
    }
    errors_deinit(&audio->job.errors);
    free(audio->folder);
}

void audio_update(Audio *audio, const Settings *settings, Errors *errors) {
    if (!audio->job.done) {
        return;
    }
    errors_move(errors, &audio->job.errors);
    Mix_Volume(-1, settings->effects_percent * MIX_MAX_VOLUME / PERCENT);
    Mix_VolumeMusic(settings->music_percent * MIX_MAX_VOLUME / PERCENT);
    // Silent music would still be decoded.
    if (settings->music_percent == 0) {
        Mix_HaltMusic();
    } else if (audio->music && !Mix_PlayingMusic()) {
        Mix_PlayMusic(audio->music, -1);
    }
}

bool audio_play(Audio *audio, Sound sound, uint64_t now_ms) {
    if (!audio->job.done || !audio->effects[sound] || now_ms < audio->next_allowed_ms[sound]) {
        return false;
    }
    int voices = 0;
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++) {
        voices += Mix_Playing(channel) && Mix_GetChunk(channel) == audio->effects[sound];
    }
    audio->next_allowed_ms[sound] = now_ms + SOUND_GAP_MS;
    return voices < SOUND_VOICES_MAX && Mix_PlayChannel(-1, audio->effects[sound], 0) >= 0;
}
