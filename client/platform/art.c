// Orders small atlases from the workers, the most needed first, and swaps them in.
#include "client/platform/art.h"

#include <SDL_image.h>

#include "common/base/number.h"

// In order of urgency. An atlas serves one need, so that its entries go out of use together.
typedef enum {
    NEED_PICTURE,
    NEED_SPRITE,
    NEED_MEASURING,
    NEED_LATER,
    NEED_NOTHING,
} Need;

// Enough to keep a worker busy for a frame or two, and so few that what is missed waits no longer.
static const size_t ENTRIES_AN_ATLAS[] = {
    [NEED_PICTURE] = 16, [NEED_SPRITE] = 16, [NEED_MEASURING] = 128, [NEED_LATER] = 16};

void art_init(Art *art, SDL_Renderer *renderer, Workers *workers, Sprites *sprites,
              ArtFolders folders) {
    *art = (Art){.renderer = renderer, .workers = workers, .sprites = sprites, .folders = folders};
    // Or the workers would race to. If it fails, so will each PNG, with the reason.
    IMG_Init(IMG_INIT_PNG);
    for (size_t i = 0; i < PICTURES_MAX; i++) {
        ARRAY_PUSH(&art->renditions, (Rendition){0});
    }
}

void art_deinit(Art *art) {
    ARRAY_EACH (rendition, &art->renditions) {
        atlas_release(rendition->baked.atlas);
    }
    ARRAY_EACH (atlas, &art->ordered) {
        atlas_release(*atlas);
    }
    ARRAY_FREE(&art->renditions);
    ARRAY_FREE(&art->ordered);
    errors_deinit(&art->complaints);
    free(art->folders.shipped);
    free(art->folders.own);
    IMG_Quit();
}

// An editor may add a sprite at any time. None is ever taken away.
static void follow_catalogue(Art *art) {
    for (size_t id = art->renditions.count - PICTURES_MAX; id < art->sprites->count; id++) {
        ARRAY_PUSH(&art->renditions, (Rendition){.sprite = &art->sprites->items[id]});
    }
}

static Rendition *usual_of(Art *art, const Sprite *sprite) {
    return &art->renditions.items[PICTURES_MAX + (size_t)sprite->id];
}

static float wanted_scale(const Art *art, const Rendition *rendition) {
    const Sprite *sprite = rendition->sprite;
    return rendition->picture_width > 0
               ? (float)rendition->picture_width / sprite->size.width
               : art->scales[sprite->space] * (float)sprite->scale_percent / PERCENT;
}

// Without a size there is nothing to rasterise.
static bool is_behind(const Art *art, const Rendition *rendition) {
    return rendition->sprite && rendition->sprite->size.width > 0 &&
           rendition->scale != wanted_scale(art, rendition);
}

static Need need_of(const Art *art, const Rendition *rendition) {
    if (!rendition->sprite || rendition->with_workers) {
        return NEED_NOTHING;
    }
    if (rendition->picture_width > 0) {
        return rendition->missed && is_behind(art, rendition) ? NEED_PICTURE : NEED_NOTHING;
    }
    return rendition->sprite->stale     ? NEED_MEASURING
           : !is_behind(art, rendition) ? NEED_NOTHING
           : rendition->missed          ? NEED_SPRITE
                                        : NEED_LATER;
}

static void add_entry(Art *art, Atlas *atlas, Rendition *rendition, Need need) {
    Sprite *sprite = rendition->sprite;
    AtlasEntry entry = {.sprite = *sprite,
                        .has_mirrored = sprite->faces_both_ways && need != NEED_PICTURE,
                        .tag = (size_t)(rendition - art->renditions.items)};
    if (need == NEED_MEASURING) {
        sprite->stale = rendition->complained = false;
        art->measuring++;
    } else {
        entry.scale = wanted_scale(art, rendition);
    }
    rendition->with_workers = true;
    ARRAY_PUSH(&atlas->entries, entry);
}

// Says whether anything had that need.
static bool order_atlas(Art *art, Need need) {
    Atlas *atlas = NULL;
    ARRAY_EACH (rendition, &art->renditions) {
        if (need_of(art, rendition) == need) {
            atlas = atlas ? atlas : atlas_new(&art->folders);
            add_entry(art, atlas, rendition, need);
            if (atlas->entries.count == ENTRIES_AN_ATLAS[need]) {
                break;
            }
        }
    }
    if (atlas) {
        ARRAY_PUSH(&art->ordered, atlas);
        workers_add(art->workers, &atlas->task);
    }
    return atlas != NULL;
}

void art_order(Art *art, bool ahead) {
    size_t workers = art->workers->count;
    follow_catalogue(art);
    for (Need need = 0; need < (ahead ? NEED_NOTHING : NEED_LATER); need++) {
        // Workers must not run dry between frames, but what can wait leaves one of them free.
        size_t most = need == NEED_LATER ? workers - 1 : 2 * workers;
        while (art->ordered.count < most && order_atlas(art, need)) {
        }
    }
}

static void take_size(Art *art, Rendition *usual, const AtlasEntry *entry) {
    art->measuring--;
    // When a broken file is saved, its last good pixels stay.
    if (!entry->loaded || (entry->errors.count > 0 && usual->baked.entry)) {
        return;
    }
    usual->sprite->size = entry->sprite.size;
    usual->scale = 0;
    for (size_t i = 0; i < PICTURES_MAX; i++) {
        Rendition *picture = &art->renditions.items[i];
        picture->scale = picture->sprite == usual->sprite ? 0 : picture->scale;
    }
    art->generation++;
}

static void take_pixels(Art *art, Rendition *rendition, Atlas *atlas, const AtlasEntry *entry) {
    if (entry->loaded) {
        atlas_release(rendition->baked.atlas);
        rendition->baked = (Baked){atlas_retain(atlas), entry};
    }
    rendition->scale = entry->scale;
    art->generation += rendition->missed;
    rendition->missed = false;
}

static void take_atlas(Art *art, Atlas *atlas, Errors *errors) {
    atlas_upload(atlas, art->renderer, errors);
    ARRAY_EACH (entry, &atlas->entries) {
        Rendition *rendition = &art->renditions.items[entry->tag];
        Rendition *usual = usual_of(art, rendition->sprite);
        rendition->with_workers = false;
        if (entry->scale > 0) {
            take_pixels(art, rendition, atlas, entry);
        } else {
            take_size(art, rendition, entry);
        }
        if (entry->errors.count > 0 && !usual->complained) {
            usual->complained = true;
            bool is_users_own = entry->loaded || entry->sprite.customised;
            errors_move(is_users_own ? &art->complaints : errors, &entry->errors);
        }
    }
}

void art_collect(Art *art, Errors *errors) {
    for (size_t i = art->ordered.count; i-- > 0;) {
        Atlas *atlas = art->ordered.items[i];
        if (atlas->task.done) {
            take_atlas(art, atlas, errors);
            atlas_release(atlas);
            ARRAY_REMOVE(&art->ordered, i, 1);
        }
    }
}

size_t art_measured(const Art *art) {
    size_t taken_up = 0;
    ARRAY_EACH (sprite, art->sprites) {
        taken_up += !sprite->stale;
    }
    return taken_up > art->measuring ? taken_up - art->measuring : 0;
}

bool art_is_sharp(const Art *art) {
    bool sharp = art_measured(art) == art->sprites->count;
    ARRAY_EACH (rendition, &art->renditions) {
        sharp &= !(rendition->missed && is_behind(art, rendition));
    }
    return sharp;
}

static Baked use(Art *art, Rendition *rendition) {
    rendition->missed = is_behind(art, rendition);
    rendition->last_use = ++art->uses;
    return rendition->baked;
}

Baked art_sprite(Art *art, const Sprite *sprite) {
    follow_catalogue(art);
    return use(art, usual_of(art, sprite));
}

// A new picture takes the place of the one that was used least recently. NULL if all are busy.
static Rendition *find_picture(Art *art, Sprite *sprite, int width) {
    Rendition *oldest = NULL;
    for (size_t i = 0; i < PICTURES_MAX; i++) {
        Rendition *picture = &art->renditions.items[i];
        if (picture->sprite == sprite && picture->picture_width == width) {
            return picture;
        }
        if (!picture->with_workers && (!oldest || picture->last_use < oldest->last_use)) {
            oldest = picture;
        }
    }
    if (oldest) {
        atlas_release(oldest->baked.atlas);
        *oldest = (Rendition){.sprite = sprite, .picture_width = width};
    }
    return oldest;
}

Baked art_picture(Art *art, const Sprite *sprite, int frame_width) {
    follow_catalogue(art);
    Rendition *usual = usual_of(art, sprite);
    if (frame_width == whole_pixels(sprite->size.width, wanted_scale(art, usual))) {
        return use(art, usual);
    }
    Rendition *picture = find_picture(art, usual->sprite, frame_width);
    return picture && use(art, picture).entry ? picture->baked : usual->baked;
}

void art_drop_pictures(Art *art) {
    for (size_t i = 0; i < PICTURES_MAX; i++) {
        Rendition *picture = &art->renditions.items[i];
        if (!picture->with_workers) {
            atlas_release(picture->baked.atlas);
            *picture = (Rendition){0};
        }
    }
}
