// Textures that are costly to make and drawn again and again: text, skins, shapes and layers.
#pragma once

#include <SDL.h>

#include "common/base/hash.h"

enum {
    TEXTURE_CACHE_SETS = 512,
    TEXTURE_CACHE_WAYS = 8,
    // Past this, whatever the last frame did not use is dropped.
    TEXTURE_CACHE_PIXELS_MAX = 16 << 20,
};

typedef struct {
    Hash key;
    SDL_Texture *texture; // NULL in a slot that has just been claimed.
    int width, height;
    uint64_t last_frame;
} CachedTexture;

// All zeros is an empty cache.
typedef struct {
    CachedTexture slots[TEXTURE_CACHE_SETS * TEXTURE_CACHE_WAYS];
    uint64_t frame;
    int64_t pixels;
} TextureCache;

// The slot that holds `key`, or an empty one for the caller to fill.
CachedTexture *texture_cache_claim(TextureCache *cache, Hash key);
void texture_cache_fill(TextureCache *cache, CachedTexture *slot, SDL_Texture *texture);
void texture_cache_end_frame(TextureCache *cache);
void texture_cache_clear(TextureCache *cache);
