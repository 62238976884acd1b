// Sprites rasterised at one scale and packed into a few large pages.
#pragma once

#include "client/platform/loader.h"
#include "client/platform/pixels.h"

// One frame, trimmed to what is visible.
typedef struct {
    size_t page;
    SDL_Rect source;
    SDL_Point offset; // From the top left of the untrimmed frame.
} Cel;

typedef struct {
    Sprite sprite; // A copy, for the loading thread.
    int frame_width, frame_height;
    bool has_mirrored;
    ARRAY(Cel) cels; // One a frame, each followed by its mirror image if those are baked.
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
    Job job;
    const ArtFolders *folders;
    Errors passed_over; // The user's broken images, for which the shipped ones stand in.
    float scale;        // Pixels to a unit of the art, before each sprite's own scale.
    ARRAY(AtlasEntry) entries;
    ARRAY(AtlasPage) pages;
} Atlas;

// Add entries, give `job` to the loader, and once that is done upload it on the main thread.
Atlas *atlas_new(const ArtFolders *folders, float scale);
void atlas_add(Atlas *atlas, const Sprite *sprite, bool with_mirrored);
void atlas_upload(Atlas *atlas, SDL_Renderer *renderer, Errors *errors);
void atlas_free(Atlas *atlas);
