// Orders atlases from the loading thread and swaps them in.
#include "client/platform/art.h"

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/folders.h"

void art_init(Art *art, SDL_Renderer *renderer, Loader *loader, Sprites *sprites,
              const char *folder) {
    *art = (Art){.renderer = renderer,
                 .loader = loader,
                 .sprites = sprites,
                 .folders = {text_format("%s/art", folder), folders_own_data("art")},
                 .baked = NEW_ARRAY(Baked, sprites->capacity + 1)};
}

void art_deinit(Art *art) {
    for (int space = 0; space < SPRITE_SPACE_COUNT; space++) {
        atlas_free(art->current[space]);
        atlas_free(art->pending[space]);
    }
    ARRAY_EACH (picture, &art->pictures) {
        atlas_free(picture->atlas);
    }
    ARRAY_FREE(&art->pictures);
    free(art->baked);
    ARRAY_EACH (patch, &art->patches) {
        atlas_free(patch->atlas);
    }
    ARRAY_FREE(&art->patches);
    errors_deinit(&art->complaints);
    free(art->folders.shipped);
    free(art->folders.own);
}

static bool has_scale(const Atlas *atlas, float scale) {
    return atlas && fabsf(atlas->scale - scale) < 1e-4F;
}

void art_set_scale(Art *art, SpriteSpace space, float scale) {
    Atlas *pending = art->pending[space];
    if (pending) {
        // The first atlas is always finished, so that there is something to stretch.
        if (art->current[space] && !has_scale(pending, scale)) {
            pending->job.cancelled = true;
        }
    } else if (!has_scale(art->current[space], scale)) {
        Atlas *atlas = art->pending[space] = atlas_new(&art->folders, scale);
        ARRAY_EACH (sprite, art->sprites) {
            if (sprite->space == space) {
                atlas_add(atlas, sprite, sprite->faces_both_ways);
            }
        }
        loader_add(art->loader, &atlas->job, (int32_t)atlas->entries.count);
    }
}

static void use(Art *art, Atlas *atlas, Errors *errors) {
    atlas_upload(atlas, art->renderer, errors);
    ARRAY_EACH (entry, &atlas->entries) {
        art->baked[entry->sprite.id] = (Baked){atlas, entry->cels.count > 0 ? entry : NULL};
        art->sprites->items[entry->sprite.id].size = entry->sprite.size;
    }
    art->generation++;
}

static const Sprite *patched_sprite(const Patch *patch) {
    return &patch->atlas->entries.items[0].sprite;
}

static void drop_patch(Art *art, size_t index) {
    atlas_free(art->patches.items[index].atlas);
    ARRAY_REMOVE(&art->patches, index, 1);
}

static void adopt(Art *art, SpriteSpace space, Atlas *atlas, Errors *errors) {
    atlas_free(art->current[space]);
    art->current[space] = atlas;
    errors_move(&art->complaints, &atlas->passed_over);
    use(art, atlas, errors);
    for (size_t i = art->patches.count; i-- > 0;) {
        const Patch *patch = &art->patches.items[i];
        if (patch->uploaded && patched_sprite(patch)->space == space) {
            drop_patch(art, i);
        }
    }
}

static void drop_picture(Art *art, size_t index) {
    atlas_free(art->pictures.items[index].atlas);
    ARRAY_REMOVE(&art->pictures, index, 1);
}

// Those at the canvas's old scale will not be asked for again.
static void drop_finished_pictures(Art *art) {
    for (size_t i = art->pictures.count; i-- > 0;) {
        if (art->pictures.items[i].uploaded) {
            drop_picture(art, i);
        }
    }
}

// A broken image is complained of, and the pixels from before it stay.
static void collect_patches(Art *art) {
    for (size_t i = 0; i < art->patches.count; i++) {
        Patch *patch = &art->patches.items[i];
        Atlas *atlas = patch->atlas;
        if (patch->uploaded || !atlas->job.done) {
            continue;
        }
        if (atlas->passed_over.count + atlas->job.errors.count > 0) {
            errors_move(&art->complaints, &atlas->passed_over);
            errors_move(&art->complaints, &atlas->job.errors);
            drop_patch(art, i--);
        } else {
            patch->uploaded = true;
            use(art, atlas, &art->complaints);
            drop_finished_pictures(art);
        }
    }
}

static void order_patches(Art *art) {
    ARRAY_EACH (sprite, art->sprites) {
        const Atlas *whole = art->current[sprite->space];
        // An atlas that was ordered earlier must not land on top of the patch.
        if (sprite->stale && whole && !art->pending[sprite->space]) {
            sprite->stale = false;
            Atlas *atlas = atlas_new(&art->folders, whole->scale);
            atlas_add(atlas, sprite, sprite->faces_both_ways);
            ARRAY_PUSH(&art->patches, (Patch){.atlas = atlas});
            loader_add(art->loader, &atlas->job, 1);
        }
    }
}

void art_collect(Art *art, Errors *errors) {
    collect_patches(art);
    for (SpriteSpace space = 0; space < SPRITE_SPACE_COUNT; space++) {
        Atlas *atlas = art->pending[space];
        if (!atlas || !atlas->job.done) {
            continue;
        }
        art->pending[space] = NULL;
        if (atlas->job.cancelled) {
            atlas_free(atlas);
            continue;
        }
        adopt(art, space, atlas, errors);
        if (space == SPRITE_SPACE_INTERFACE) {
            drop_finished_pictures(art);
        }
    }
    ARRAY_EACH (picture, &art->pictures) {
        if (!picture->uploaded && picture->atlas->job.done) {
            atlas_upload(picture->atlas, art->renderer, errors);
            picture->uploaded = true;
            art->generation++;
        }
    }
    order_patches(art);
}

bool art_is_settled(const Art *art) {
    bool settled = !art->pending[SPRITE_SPACE_INTERFACE] && !art->pending[SPRITE_SPACE_MAP];
    ARRAY_EACH (picture, &art->pictures) {
        settled &= picture->uploaded;
    }
    return settled;
}

static void order_picture(Art *art, const Sprite *sprite, int frame_width) {
    if (art->pictures.count == PICTURES_MAX) {
        const Picture *oldest = art->pictures.items;
        ARRAY_EACH (picture, &art->pictures) {
            oldest = picture->last_use < oldest->last_use ? picture : oldest;
        }
        if (!oldest->uploaded) {
            return;
        }
        drop_picture(art, (size_t)(oldest - art->pictures.items));
    }
    float own_scale = (float)sprite->scale_percent / PERCENT;
    Atlas *atlas = atlas_new(&art->folders, (float)frame_width / sprite->size.width / own_scale);
    atlas_add(atlas, sprite, false);
    ARRAY_PUSH(&art->pictures, (Picture){atlas, sprite->id, frame_width, .last_use = art->uses});
    loader_add(art->loader, &atlas->job, 1);
}

Baked art_picture(Art *art, const Sprite *sprite, int frame_width) {
    Baked usual = art->baked[sprite->id];
    if (!usual.entry || usual.entry->frame_width == frame_width) {
        return usual;
    }
    art->uses++;
    ARRAY_EACH (picture, &art->pictures) {
        if (picture->sprite_id == sprite->id && picture->frame_width == frame_width) {
            const AtlasEntry *entry = picture->atlas->entries.items;
            picture->last_use = art->uses;
            return picture->uploaded && entry->cels.count > 0 ? (Baked){picture->atlas, entry}
                                                              : usual;
        }
    }
    // While the window is being resized, each size would be out of date before it was ready.
    if (!art->pending[SPRITE_SPACE_INTERFACE]) {
        order_picture(art, sprite, frame_width);
    }
    return usual;
}
