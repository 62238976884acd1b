// A set-associative cache that drops what was used least recently.
#include "client/platform/texture_cache.h"

static void empty(TextureCache *cache, CachedTexture *slot) {
    if (slot->texture) {
        SDL_DestroyTexture(slot->texture);
        cache->pixels -= (int64_t)slot->width * slot->height;
    }
    *slot = (CachedTexture){0};
}

CachedTexture *texture_cache_claim(TextureCache *cache, Hash key) {
    CachedTexture *set = &cache->slots[key % TEXTURE_CACHE_SETS * TEXTURE_CACHE_WAYS];
    CachedTexture *chosen = set;
    for (CachedTexture *slot = set; slot < set + TEXTURE_CACHE_WAYS && chosen->key != key; slot++) {
        if (slot->key == key || slot->last_frame < chosen->last_frame) {
            chosen = slot;
        }
    }
    if (chosen->key != key) {
        empty(cache, chosen);
        chosen->key = key;
    }
    chosen->last_frame = cache->frame + 1;
    return chosen;
}

void texture_cache_fill(TextureCache *cache, CachedTexture *slot, SDL_Texture *texture) {
    slot->texture = texture;
    SDL_QueryTexture(texture, NULL, NULL, &slot->width, &slot->height);
    cache->pixels += (int64_t)slot->width * slot->height;
}

static void drop_older_than(TextureCache *cache, uint64_t frame) {
    for (size_t i = 0; i < COUNT_OF(cache->slots); i++) {
        if (cache->slots[i].last_frame < frame) {
            empty(cache, &cache->slots[i]);
        }
    }
}

void texture_cache_end_frame(TextureCache *cache) {
    cache->frame++;
    if (cache->pixels > TEXTURE_CACHE_PIXELS_MAX) {
        drop_older_than(cache, cache->frame);
    }
}

void texture_cache_clear(TextureCache *cache) {
    drop_older_than(cache, UINT64_MAX);
}
