// Keeps the sprites rasterised at the sizes at which they are drawn: first those on the screen, and
// then the rest. Until the workers have caught up with a new size, the old pixels are stretched.
#pragma once

#include "client/platform/atlas.h"

enum {
    PICTURES_MAX = 256
};

// A sprite's pixels. Both are NULL if there are none yet.
typedef struct {
    Atlas *atlas;
    const AtlasEntry *entry;
} Baked;

// A sprite at one size.
typedef struct {
    Sprite *sprite;    // NULL in a free place for a picture.
    int picture_width; // In pixels; 0 for the sprite's usual size, which follows its space's scale.
    Baked baked;
    float scale; // The last that was tried, or 0 if its file has changed since.
    bool with_workers;
    bool missed;     // It was drawn before its pixels were ready.
    bool complained; // Of its file as that now is.
    uint64_t last_use;
} Rendition;

typedef struct {
    SDL_Renderer *renderer;
    Workers *workers;
    Sprites *sprites;
    ArtFolders folders;
    float scales[SPRITE_SPACE_COUNT]; // Pixels to a unit of the art. The renderer sets these.
    Errors complaints; // About images that the game can do without. The owner empties this.

    ARRAY(Rendition) renditions; // PICTURES_MAX pictures, and then each sprite's usual one.
    ARRAY(Atlas *) ordered;
    size_t measuring; // How many sprites the workers are measuring.
    uint64_t uses;
    uint32_t generation; // Rises whenever what was drawn would now look different.
} Art;

// Takes over the folders' strings.
void art_init(Art *art, SDL_Renderer *renderer, Workers *workers, Sprites *sprites,
              ArtFolders folders);
// Stop the workers first.
void art_deinit(Art *art);

// Takes in what the workers have finished. `errors` hears of shipped images that are broken.
void art_collect(Art *art, Errors *errors);
// Has the workers measure stale sprites and rasterise missed ones; with `ahead`, the others too.
void art_order(Art *art, bool ahead);
// How many sprites have had their files checked, and their sizes noted.
size_t art_measured(const Art *art);
// Whether all that was drawn has the pixels that it should.
bool art_is_sharp(const Art *art);

// These two give what there is, and note what is missed.
Baked art_sprite(Art *art, const Sprite *sprite);
Baked art_picture(Art *art, const Sprite *sprite, int frame_width);
// After the canvas has changed, as their sizes will not be asked for again.
void art_drop_pictures(Art *art);
