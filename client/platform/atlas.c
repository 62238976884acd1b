// Bakes an atlas: decodes, trims, mirrors and packs on shelves.
#include "client/platform/atlas.h"

#include "client/platform/sheet.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/files.h"

enum {
    PAGE_SIDE = 2048, // A cel that is larger has a page to itself.
    GUTTER = 1,       // Keeps a scaled cel from picking up its neighbour's pixels.
};

// Where a cel's pixels are until the pages' sizes are known.
typedef struct {
    SDL_Surface *sheet;
    SDL_Rect from;
    Cel cel;
    bool mirrored;
} Cutting;

typedef struct {
    Atlas *atlas;
    ARRAY(SDL_Surface *) sheets;
    ARRAY(Cutting) cuttings;
} Baking;

// Makes the page take in a new cel, if it can.
static bool find_room(AtlasPage *page, SDL_Rect *place) {
    bool empty = page->shelf_x == 0;
    bool new_shelf = !empty && page->shelf_x + place->w > PAGE_SIDE;
    place->x = new_shelf ? 0 : page->shelf_x;
    place->y = new_shelf ? page->height + GUTTER : page->shelf_y;
    if (!empty && (place->x + place->w > PAGE_SIDE || place->y + place->h > PAGE_SIDE)) {
        return false;
    }
    page->shelf_x = place->x + place->w + GUTTER;
    page->shelf_y = place->y;
    page->width = max32(page->width, place->x + place->w);
    page->height = max32(page->height, place->y + place->h);
    return true;
}

static void add_cel(Baking *baking, AtlasEntry *entry, Cutting cutting, SDL_Point offset) {
    Atlas *atlas = baking->atlas;
    cutting.cel = (Cel){.source = cutting.from, .offset = offset};
    for (Cel *cel = &cutting.cel;; cel->page++) {
        if (cel->page == atlas->pages.count) {
            ARRAY_PUSH(&atlas->pages, (AtlasPage){.tint = COLOUR_WHITE});
        }
        if (find_room(&atlas->pages.items[cel->page], &cel->source)) {
            break;
        }
    }
    ARRAY_PUSH(&entry->cels, cutting.cel);
    ARRAY_PUSH(&baking->cuttings, cutting);
}

static void add_frame(Baking *baking, AtlasEntry *entry, const Sheet *sheet, int index) {
    SDL_Rect frame = {index * sheet->frame_width, 0, sheet->frame_width, sheet->frame_height};
    // A skin is cut by its border, so it keeps its margins.
    SDL_Rect kept = entry->sprite.border > 0 ? frame : pixels_visible(sheet->surface, frame);
    int left = kept.x - frame.x;
    add_cel(baking, entry, (Cutting){sheet->surface, kept, .mirrored = false},
            (SDL_Point){left, kept.y});
    if (entry->has_mirrored) {
        add_cel(baking, entry, (Cutting){sheet->surface, kept, .mirrored = true},
                (SDL_Point){frame.w - left - kept.w, kept.y});
    }
}

// The user's copy if it is good, and else the shipped one.
static bool load_file(const ArtFolders *folders, AtlasEntry *entry, int32_t first_frame,
                      int32_t frames, Sheet *sheet) {
    char *file = sprite_file(&entry->sprite, first_frame);
    char *own = text_format("%s/%s", folders->own, file);
    char *shipped = text_format("%s/%s", folders->shipped, file);
    bool has_own = file_exists(own);
    bool loaded = has_own && sheet_load(sheet, own, frames, entry->scale, &entry->errors);
    if (!loaded && (!has_own || file_exists(shipped))) {
        loaded = sheet_load(sheet, shipped, frames, entry->scale, &entry->errors);
    }
    free(shipped);
    free(own);
    free(file);
    return loaded;
}

static bool load_entry(Baking *baking, AtlasEntry *entry) {
    int32_t frames_a_file = sprite_is_strip(&entry->sprite) ? entry->sprite.frames : 1;
    for (int32_t first = 0; first < entry->sprite.frames; first += frames_a_file) {
        Sheet sheet;
        if (!load_file(baking->atlas->folders, entry, first, frames_a_file, &sheet)) {
            return false;
        }
        entry->sprite.size = sheet.frame_units;
        entry->frame_width = sheet.frame_width;
        entry->frame_height = sheet.frame_height;
        ARRAY_PUSH(&baking->sheets, sheet.surface);
        for (int i = 0; sheet.surface && i < frames_a_file; i++) {
            add_frame(baking, entry, &sheet, i);
        }
    }
    return true;
}

static void bake(Task *task) {
    Atlas *atlas = CONTAINER_OF(task, Atlas, task);
    Baking baking = {.atlas = atlas};
    ARRAY_EACH (entry, &atlas->entries) {
        entry->loaded = load_entry(&baking, entry);
    }
    ARRAY_EACH (page, &atlas->pages) {
        page->surface = pixels_new(page->width, page->height);
    }
    ARRAY_EACH (cutting, &baking.cuttings) {
        SDL_Surface *page = atlas->pages.items[cutting->cel.page].surface;
        SDL_Rect to = cutting->cel.source;
        SDL_BlitSurface(cutting->sheet, &cutting->from, page, &to);
        if (cutting->mirrored) {
            pixels_mirror(page, cutting->cel.source);
        }
    }
    ARRAY_EACH (sheet, &baking.sheets) {
        SDL_FreeSurface(*sheet);
    }
    ARRAY_FREE(&baking.sheets);
    ARRAY_FREE(&baking.cuttings);
}

Atlas *atlas_new(const ArtFolders *folders) {
    Atlas *atlas = NEW(Atlas);
    atlas->task.run = bake;
    atlas->folders = folders;
    return atlas_retain(atlas);
}

void atlas_upload(Atlas *atlas, SDL_Renderer *renderer, Errors *errors) {
    ARRAY_EACH (page, &atlas->pages) {
        page->texture = SDL_CreateTextureFromSurface(renderer, page->surface);
        if (page->texture) {
            SDL_SetTextureBlendMode(page->texture, SDL_BLENDMODE_BLEND);
            SDL_SetTextureScaleMode(page->texture, SDL_ScaleModeLinear);
        } else {
            errors_add(errors, (Place){atlas->folders->shipped, 0}, "%s", SDL_GetError());
        }
        SDL_FreeSurface(page->surface);
        page->surface = NULL;
    }
}

Atlas *atlas_retain(Atlas *atlas) {
    atlas->references++;
    return atlas;
}

void atlas_release(Atlas *atlas) {
    if (!atlas || --atlas->references > 0) {
        return;
    }
    ARRAY_EACH (entry, &atlas->entries) {
        ARRAY_FREE(&entry->cels);
        errors_deinit(&entry->errors);
    }
    ARRAY_EACH (page, &atlas->pages) {
        SDL_FreeSurface(page->surface);
        if (page->texture) {
            SDL_DestroyTexture(page->texture);
        }
    }
    ARRAY_FREE(&atlas->entries);
    ARRAY_FREE(&atlas->pages);
    free(atlas);
}
