// A batch of sprites that a worker rasterises, and packs into a page or a few.
#pragma once

#include "client/platform/pixels.h"
#include "client/platform/workers.h"
#include "client/ui/sprites.h"

// One frame, trimmed to what is visible.
typedef struct {
    size_t page;
    SDL_Rect source;
    SDL_Point offset; // From the top left of the untrimmed frame.
} Cel;

// The owner sets the first group of members, and the worker the rest.
typedef struct {
    Sprite sprite; // A copy, whose size is filled in.
    float scale;   // As for sheet_load: at 0 there are no cels.
    bool has_mirrored;
    size_t tag; // The owner's.

    bool loaded; // There may still be errors: a shipped image stands in for the user's broken one.
    Errors errors;
    int frame_width, frame_height;
    ARRAY(Cel) cels; // One a frame, each followed by its mirror image if it has those.
} AtlasEntry;

typedef struct {
    SDL_Surface *surface; // Until it is uploaded.
    SDL_Texture *texture;
    Colour tint; // What the texture is set to.
    int shelf_x, shelf_y, width, height;
} AtlasPage;

typedef struct {
    char *shipped, *own;
} ArtFolders;

typedef struct {
    Task task;
    const ArtFolders *folders;
    ARRAY(AtlasEntry) entries;
    ARRAY(AtlasPage) pages;
    int32_t references;
} Atlas;

// With one reference. Add entries, give `task` to the workers, and upload it once that is done.
Atlas *atlas_new(const ArtFolders *folders);
// The rest are for the main thread.
void atlas_upload(Atlas *atlas, SDL_Renderer *renderer, Errors *errors);
Atlas *atlas_retain(Atlas *atlas);
// Takes NULL.
void atlas_release(Atlas *atlas);
