// Bakes an atlas: decodes, trims, mirrors and packs on shelves.
#include "client/platform/atlas.h"

#include "client/platform/sheet.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/files.h"

enum {
    PAGE_SIDE = 2048,
    // Keeps a scaled cel from picking up its neighbour's pixels.
    GUTTER = 1,
};

// Makes the page's used part take in a new cel, if it can.
static bool find_room(AtlasPage *page, SDL_Rect *place) {
    bool new_shelf = page->shelf_x + place->w > page->surface->w;
    place->x = new_shelf ? 0 : page->shelf_x;
    place->y = new_shelf ? page->height + GUTTER : page->shelf_y;
    if (place->x + place->w > page->surface->w || place->y + place->h > page->surface->h) {
        return false;
    }
    page->shelf_x = place->x + place->w + GUTTER;
    page->shelf_y = place->y;
    page->width = max32(page->width, place->x + place->w);
    page->height = max32(page->height, place->y + place->h);
    return true;
}

static Cel add_cel(Atlas *atlas, const Sheet *sheet, SDL_Rect from) {
    Cel cel = {.source = from};
    while (cel.page < atlas->pages.count &&
           !find_room(&atlas->pages.items[cel.page], &cel.source)) {
        cel.page++;
    }
    if (cel.page == atlas->pages.count) {
        // An atlas of one sprite needs no more than a row of its frames.
        bool alone = atlas->entries.count == 1;
        int row = (sheet->frame_width + GUTTER) * atlas->entries.items[0].sprite.frames;
        AtlasPage page = {.tint = COLOUR_WHITE};
        page.surface = pixels_new(max32(from.w, alone ? min32(row, PAGE_SIDE) : PAGE_SIDE),
                                  max32(from.h, alone ? sheet->frame_height : PAGE_SIDE));
        find_room(&page, &cel.source);
        ARRAY_PUSH(&atlas->pages, page);
    }
    SDL_Rect to = cel.source;
    SDL_BlitSurface(sheet->surface, &from, atlas->pages.items[cel.page].surface, &to);
    return cel;
}

static void mirror(SDL_Surface *surface, SDL_Rect area) {
    for (int y = area.y; y < area.y + area.h; y++) {
        uint32_t *row = pixels_row(surface, y);
        for (int left = area.x, right = area.x + area.w - 1; left < right; left++, right--) {
            uint32_t pixel = row[left];
            row[left] = row[right];
            row[right] = pixel;
        }
    }
}

static void add_frame(Atlas *atlas, AtlasEntry *entry, const Sheet *sheet, int index) {
    SDL_Rect frame = {index * sheet->frame_width, 0, sheet->frame_width, sheet->frame_height};
    // A skin is cut by its border, so it keeps its margins.
    SDL_Rect kept = entry->sprite.border > 0 ? frame : pixels_visible(sheet->surface, frame);
    Cel cel = add_cel(atlas, sheet, kept);
    cel.offset = (SDL_Point){kept.x - frame.x, kept.y};
    ARRAY_PUSH(&entry->cels, cel);
    if (entry->has_mirrored) {
        Cel mirrored = add_cel(atlas, sheet, kept);
        mirrored.offset = (SDL_Point){frame.w - cel.offset.x - kept.w, kept.y};
        mirror(atlas->pages.items[mirrored.page].surface, mirrored.source);
        ARRAY_PUSH(&entry->cels, mirrored);
    }
}

static bool bake_file(Atlas *atlas, AtlasEntry *entry, int32_t first_frame, int32_t frames) {
    char *file = sprite_file(&entry->sprite, first_frame);
    char *own = text_format("%s/%s", atlas->folders->own, file);
    char *shipped = text_format("%s/%s", atlas->folders->shipped, file);
    float scale = atlas->scale * (float)entry->sprite.scale_percent / PERCENT;
    Sheet sheet = {0};
    bool has_own = file_exists(own);
    bool loaded = has_own && sheet_load(&sheet, own, frames, scale, &atlas->passed_over);
    if (!loaded && (!has_own || file_exists(shipped))) {
        Errors *errors = entry->sprite.customised ? &atlas->passed_over : &atlas->job.errors;
        loaded = sheet_load(&sheet, shipped, frames, scale, errors);
    }
    if (loaded) {
        entry->sprite.size = sheet.frame_units;
        entry->frame_width = sheet.frame_width;
        entry->frame_height = sheet.frame_height;
        for (int i = 0; i < frames; i++) {
            add_frame(atlas, entry, &sheet, i);
        }
    }
    SDL_FreeSurface(sheet.surface);
    free(shipped);
    free(own);
    free(file);
    return loaded;
}

static void bake(Job *job, Loader *loader) {
    Atlas *atlas = CONTAINER_OF(job, Atlas, job);
    ARRAY_EACH (entry, &atlas->entries) {
        if (!loader_begin_item(loader, job, LOADING_ART)) {
            continue;
        }
        int32_t frames_a_file = sprite_is_strip(&entry->sprite) ? entry->sprite.frames : 1;
        for (int32_t frame = 0; frame < entry->sprite.frames; frame += frames_a_file) {
            if (!bake_file(atlas, entry, frame, frames_a_file)) {
                entry->cels.count = 0;
                break;
            }
        }
    }
}

Atlas *atlas_new(const ArtFolders *folders, float scale) {
    Atlas *atlas = NEW(Atlas);
    atlas->job.run = bake;
    atlas->folders = folders;
    atlas->scale = scale;
    return atlas;
}

void atlas_add(Atlas *atlas, const Sprite *sprite, bool with_mirrored) {
    ARRAY_PUSH(&atlas->entries, (AtlasEntry){.sprite = *sprite, .has_mirrored = with_mirrored});
}

void atlas_upload(Atlas *atlas, SDL_Renderer *renderer, Errors *errors) {
    errors_move(errors, &atlas->job.errors);
    ARRAY_EACH (page, &atlas->pages) {
        page->texture =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                              max32(1, page->width), max32(1, page->height));
        if (page->texture) {
            SDL_UpdateTexture(page->texture, NULL, page->surface->pixels, page->surface->pitch);
            SDL_SetTextureBlendMode(page->texture, SDL_BLENDMODE_BLEND);
            SDL_SetTextureScaleMode(page->texture, SDL_ScaleModeLinear);
        } else {
            errors_add(errors, (Place){atlas->folders->shipped, 0}, "%s", SDL_GetError());
        }
        SDL_FreeSurface(page->surface);
        page->surface = NULL;
    }
}

void atlas_free(Atlas *atlas) {
    if (!atlas) {
        return;
    }
    ARRAY_EACH (entry, &atlas->entries) {
        ARRAY_FREE(&entry->cels);
    }
    ARRAY_EACH (page, &atlas->pages) {
        SDL_FreeSurface(page->surface);
        if (page->texture) {
            SDL_DestroyTexture(page->texture);
        }
    }
    ARRAY_FREE(&atlas->entries);
    ARRAY_FREE(&atlas->pages);
    errors_deinit(&atlas->job.errors);
    errors_deinit(&atlas->passed_over);
    free(atlas);
}
