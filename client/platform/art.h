// Keeps the sprites rasterised at the sizes at which they are drawn. Until the loading thread has
// caught up with a new size, the old pixels are stretched.
#pragma once

#include "client/platform/atlas.h"

enum {
    PICTURES_MAX = 256
};

// A sprite's pixels. `entry` is NULL if there are none yet.
typedef struct {
    Atlas *atlas;
    const AtlasEntry *entry;
} Baked;

typedef struct {
    Atlas *atlas;
    int32_t sprite_id;
    int frame_width;
    bool uploaded;
    uint64_t last_use;
} Picture;

// One reloaded sprite, until its whole atlas is next rasterised.
typedef struct {
    Atlas *atlas;
    bool uploaded;
} Patch;

typedef struct {
    SDL_Renderer *renderer;
    Loader *loader;
    Sprites *sprites;
    ArtFolders folders;
    Atlas *current[SPRITE_SPACE_COUNT];
    Atlas *pending[SPRITE_SPACE_COUNT];
    ARRAY(Patch) patches;
    Errors complaints; // About images that the game can do without. The owner empties this.
    Baked *baked;      // By sprite id.
    ARRAY(Picture) pictures;
    uint64_t uses;
    uint32_t generation; // Rises whenever pixels are replaced.
} Art;

void art_init(Art *art, SDL_Renderer *renderer, Loader *loader, Sprites *sprites,
              const char *folder);
// Stop the loader first.
void art_deinit(Art *art);

// Says how many pixels a unit of that art now takes.
void art_set_scale(Art *art, SpriteSpace space, float scale);
// Takes in what the loading thread has finished, notes each sprite's size, and orders stale ones.
void art_collect(Art *art, Errors *errors);
bool art_is_settled(const Art *art);

// The sprite with frames this many pixels wide if that is ready; else what there is.
Baked art_picture(Art *art, const Sprite *sprite, int frame_width);
