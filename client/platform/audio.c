// Audio through SDL_mixer.
#include "client/platform/audio.h"

#include <SDL.h>

#include "common/base/number.h"
#include "common/base/text.h"

static void load(Task *task) {
    Audio *audio = CONTAINER_OF(task, Audio, task);
    for (int i = 0; i <= SOUND_COUNT; i++) {
        char *path =
            text_format("%s/%s.ogg", audio->folder, i < SOUND_COUNT ? SOUND_NAMES[i] : "music");
        bool loaded = i < SOUND_COUNT ? (audio->effects[i] = Mix_LoadWAV(path)) != NULL
                                      : (audio->music = Mix_LoadMUS(path)) != NULL;
        if (!loaded) {
            errors_add(&audio->errors, (Place){path, 0}, "missing, or not an Ogg Vorbis sound");
        }
        free(path);
    }
}

void audio_init(Audio *audio, Workers *workers, char *folder) {
    const int buffer_samples = 1024;
    *audio = (Audio){.task = {.run = load}};
    audio->folder = folder;
    audio->open = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                  (Mix_Init(MIX_INIT_OGG) & MIX_INIT_OGG) &&
                  Mix_OpenAudio(MIX_DEFAULT_FREQUENCY, MIX_DEFAULT_FORMAT, 2, buffer_samples) == 0;
    if (audio->open) {
        Mix_AllocateChannels(AUDIO_CHANNELS);
        workers_add(workers, &audio->task);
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
    }
    Mix_Quit();
    errors_deinit(&audio->errors);
    free(audio->folder);
}

bool audio_is_loaded(Audio *audio, Errors *errors) {
    bool loaded = !audio->open || audio->task.done;
    if (loaded) {
        errors_move(errors, &audio->errors);
    }
    return loaded;
}

void audio_update(Audio *audio, const Settings *settings, bool with_music) {
    if (!audio->task.done) {
        return;
    }
    Mix_Volume(-1, settings->effects_percent * MIX_MAX_VOLUME / PERCENT);
    Mix_VolumeMusic(settings->music_percent * MIX_MAX_VOLUME / PERCENT);
    // Silent music would still be decoded.
    if (!with_music || settings->music_percent == 0) {
        Mix_PauseMusic();
    } else if (Mix_PlayingMusic()) {
        Mix_ResumeMusic();
    } else if (audio->music) {
        Mix_PlayMusic(audio->music, -1);
    }
}

void audio_play(Audio *audio, Sound sound) {
    uint64_t now_ms = SDL_GetTicks64();
    if (!audio->task.done || !audio->effects[sound] || now_ms < audio->next_allowed_ms[sound]) {
        return;
    }
    int voices = 0;
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++) {
        voices += Mix_Playing(channel) && Mix_GetChunk(channel) == audio->effects[sound];
    }
    audio->next_allowed_ms[sound] = now_ms + SOUND_GAP_MS;
    if (voices < SOUND_VOICES_MAX) {
        Mix_PlayChannel(-1, audio->effects[sound], 0);
    }
}
