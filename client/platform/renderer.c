// One function for each kind of draw command.
#include "client/platform/renderer.h"

#include "client/ui/nine_slice.h"
#include "common/base/number.h"

static SDL_Rect place(const Renderer *renderer, Rect rect) {
    SDL_Rect pixels = rect_to_pixels(rect, renderer->scale);
    pixels.x -= renderer->origin.x;
    pixels.y -= renderer->origin.y;
    return pixels;
}

static SDL_Texture *page_tinted(Atlas *atlas, const Cel *cel, Colour tint) {
    AtlasPage *page = &atlas->pages.items[cel->page];
    if (page->tint != tint) {
        SDL_Color parts = colour_to_sdl(tint);
        SDL_SetTextureColorMod(page->texture, parts.r, parts.g, parts.b);
        SDL_SetTextureAlphaMod(page->texture, parts.a);
        page->tint = tint;
    }
    return page->texture;
}

static const Sprite *sprite_of(const Renderer *renderer, const DrawCommand *command) {
    return &renderer->art->sprites->items[command->sprite.id];
}

static int frame_width_of(const Renderer *renderer, const DrawCommand *command) {
    float units = sprite_of(renderer, command)->size.width * command->sprite.scale;
    return whole_pixels(units, renderer->scale);
}

// `pivot` is the point of the frame, as a fraction of its size, that goes on the position.
static void copy_frame(Renderer *renderer, const DrawCommand *command, Baked baked, Spot pivot) {
    const AtlasEntry *entry = baked.entry;
    bool mirrored = command->sprite.mirrored;
    bool flip = mirrored && !entry->has_mirrored;
    // A reloaded sprite may have more frames than have been rasterised yet.
    int frame = min32(command->sprite.frame, entry->sprite.frames - 1);
    const Cel *cel = &entry->cels.items[entry->has_mirrored ? 2 * frame + mirrored : frame];
    float stretch = (float)frame_width_of(renderer, command) / (float)entry->frame_width;
    int left = flip ? entry->frame_width - cel->offset.x - cel->source.w : cel->offset.x;
    SDL_Point centre = {
        nearest((float)(nearest(pivot.x * (float)entry->frame_width) - left) * stretch),
        nearest((float)(nearest(pivot.y * (float)entry->frame_height) - cel->offset.y) * stretch)};
    SDL_Rect to = {nearest(command->rect.x * renderer->scale) - renderer->origin.x - centre.x,
                   nearest(command->rect.y * renderer->scale) - renderer->origin.y - centre.y,
                   nearest((float)cel->source.w * stretch),
                   nearest((float)cel->source.h * stretch)};
    SDL_Texture *texture = page_tinted(baked.atlas, cel, command->colour);
    if (flip || command->sprite.degrees != 0) {
        SDL_RenderCopyEx(renderer->sdl, texture, &cel->source, &to, command->sprite.degrees,
                         &centre, flip ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    } else {
        SDL_RenderCopy(renderer->sdl, texture, &cel->source, &to);
    }
}

static void render_sprite(Renderer *renderer, const DrawCommand *command) {
    const Sprite *sprite = sprite_of(renderer, command);
    Baked baked = art_sprite(renderer->art, sprite);
    if (baked.entry) {
        Spot pivot = sprite_pivot(sprite);
        float across = pivot.x / sprite->size.width;
        copy_frame(
            renderer, command, baked,
            (Spot){command->sprite.mirrored ? 1 - across : across, pivot.y / sprite->size.height});
    }
}

static void render_picture(Renderer *renderer, const DrawCommand *command) {
    Baked baked =
        art_picture(renderer->art, sprite_of(renderer, command), frame_width_of(renderer, command));
    if (baked.entry) {
        copy_frame(renderer, command, baked, (Spot){0, 0});
    }
}

// What a cached image depends on.
typedef struct {
    DrawKind kind;
    Colour colour;
    SDL_Point size;
    SDL_Rect part;
    float radius, thickness;
    Hash contents;
} Recipe;

static CachedTexture *claim(Renderer *renderer, Recipe recipe) {
    return texture_cache_claim(&renderer->cache,
                               hash_bytes((Bytes){(const uint8_t *)&recipe, sizeof recipe}));
}

static void keep(Renderer *renderer, CachedTexture *slot, SDL_Surface *surface) {
    texture_cache_fill(&renderer->cache, slot,
                       SDL_CreateTextureFromSurface(renderer->sdl, surface));
    SDL_SetTextureBlendMode(slot->texture, SDL_BLENDMODE_BLEND);
    SDL_FreeSurface(surface);
}

static void copy_cached(Renderer *renderer, const CachedTexture *slot, int x, int y,
                        Colour colour) {
    SDL_SetTextureAlphaMod(slot->texture, colour_to_sdl(colour).a);
    SDL_RenderCopy(renderer->sdl, slot->texture, NULL,
                   &(SDL_Rect){x, y, slot->width, slot->height});
}

static void set_colour(Renderer *renderer, Colour colour) {
    SDL_Color parts = colour_to_sdl(colour);
    SDL_SetRenderDrawColor(renderer->sdl, parts.r, parts.g, parts.b, parts.a);
    SDL_SetRenderDrawBlendMode(renderer->sdl, parts.a == SDL_ALPHA_OPAQUE ? SDL_BLENDMODE_NONE
                                                                          : SDL_BLENDMODE_BLEND);
}

static void clear(Renderer *renderer, Colour colour) {
    SDL_RenderSetClipRect(renderer->sdl, NULL);
    set_colour(renderer, colour);
    SDL_RenderClear(renderer->sdl);
}

// Which part of something at `whole` to keep an image of. One that is larger than the window, as a
// long range's ring is, keeps only what can be seen.
static SDL_Rect part_to_keep(const Renderer *renderer, SDL_Rect whole) {
    SDL_Rect part = {0, 0, whole.w, whole.h};
    SDL_Rect seen = {-whole.x, -whole.y, 0, 0};
    SDL_GetRendererOutputSize(renderer->sdl, &seen.w, &seen.h);
    if (whole.w > seen.w || whole.h > seen.h) {
        SDL_IntersectRect(&(SDL_Rect){0, 0, whole.w, whole.h}, &seen, &part);
    }
    return part;
}

// A new texture, which is drawn into until the target is next set. NULL if there can be none.
static SDL_Texture *begin_target(Renderer *renderer, SDL_PixelFormatEnum format, SDL_Rect area,
                                 Colour background) {
    SDL_Texture *target =
        SDL_CreateTexture(renderer->sdl, format, SDL_TEXTUREACCESS_TARGET, area.w, area.h);
    if (target) {
        SDL_SetRenderTarget(renderer->sdl, target);
        clear(renderer, background);
    }
    return target;
}

static void copy_slices(Renderer *renderer, const DrawCommand *command, Baked baked,
                        const Recipe *recipe) {
    const Cel *cel = baked.entry->cels.items;
    float scale = command->sprite.scale;
    Rect whole = {0, 0, roundf((float)recipe->size.x / scale),
                  roundf((float)recipe->size.y / scale)};
    Slice pieces[NINE_SLICE_PIECES_MAX];
    int count = nine_slice((Size){(float)cel->source.w, (float)cel->source.h}, recipe->radius,
                           whole, pieces);
    SDL_Texture *texture = page_tinted(baked.atlas, cel, command->colour);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    for (int i = 0; i < count; i++) {
        Spot origin = {(float)-recipe->part.x, (float)-recipe->part.y};
        SDL_Rect from = rect_to_pixels(pieces[i].from, 1);
        SDL_Rect to = rect_to_pixels(rect_scaled(pieces[i].to, origin, scale), 1);
        from.x += cel->source.x;
        from.y += cel->source.y;
        SDL_RenderCopy(renderer->sdl, texture, &from, &to);
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
}

// It is stretched once and kept: without a GPU, stretching would be most of a menu's frame.
static void render_skin(Renderer *renderer, const DrawCommand *command) {
    const Sprite *skin = sprite_of(renderer, command);
    Baked baked = art_sprite(renderer->art, skin);
    SDL_Rect to = place(renderer, command->rect);
    SDL_Rect part = part_to_keep(renderer, to);
    if (!baked.entry || SDL_RectEmpty(&part)) {
        return;
    }
    float border = ceilf((float)skin->border * (float)baked.entry->frame_width / skin->size.width);
    Recipe recipe = {DRAW_SKIN,
                     command->colour,
                     {to.w, to.h},
                     part,
                     border,
                     command->sprite.scale,
                     (Hash)renderer->art->generation << 32 | (Hash)skin->id};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        SDL_Texture *target = begin_target(renderer, SDL_PIXELFORMAT_ARGB8888, part, 0);
        if (!target) {
            return;
        }
        copy_slices(renderer, command, baked, &recipe);
        SDL_SetRenderTarget(renderer->sdl, NULL);
        SDL_SetTextureBlendMode(target, SDL_BLENDMODE_BLEND);
        texture_cache_fill(&renderer->cache, slot, target);
    }
    copy_cached(renderer, slot, to.x + part.x, to.y + part.y, COLOUR_WHITE);
}

// A shape keeps one size in pixels wherever it moves. Its opacity is baked in, as these are large
// and a faded copy is slow without a GPU.
static void render_rounded(Renderer *renderer, const DrawCommand *command, SDL_Rect to) {
    float scale = renderer->scale;
    to.w = nearest(command->rect.width * scale);
    to.h = nearest(command->rect.height * scale);
    Recipe recipe = {DRAW_BOX,
                     command->colour,
                     {to.w, to.h},
                     part_to_keep(renderer, to),
                     roundf(command->shape.radius * scale),
                     command->shape.thickness * scale,
                     0};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        keep(renderer, slot,
             pixels_box(recipe.size, recipe.part, recipe.radius, recipe.thickness, recipe.colour));
    }
    copy_cached(renderer, slot, to.x + recipe.part.x, to.y + recipe.part.y, COLOUR_WHITE);
}

static void render_box(Renderer *renderer, const DrawCommand *command) {
    SDL_Rect to = place(renderer, command->rect);
    if (SDL_RectEmpty(&to)) {
        return;
    }
    if (command->shape.radius > 0) {
        render_rounded(renderer, command, to);
    } else {
        set_colour(renderer, command->colour);
        SDL_RenderFillRect(renderer->sdl, &to);
    }
}

static void render_text(Renderer *renderer, const DrawCommand *command) {
    Bytes text = {renderer->list->text.items + command->text.offset, command->text.length};
    int size = whole_pixels(command->text.size, renderer->scale);
    Recipe recipe = {DRAW_TEXT, command->colour | 0xffU, .size = {0, size},
                     .thickness = (float)command->text.outlined, .contents = hash_bytes(text)};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        keep(renderer, slot,
             fonts_render(renderer->fonts, text, size, recipe.colour, command->text.outlined));
    }
    SDL_Rect at = place(renderer, command->rect);
    copy_cached(renderer, slot, at.x - fonts_margin(size), at.y - slot->height / 2,
                command->colour);
}

static void render_clip(Renderer *renderer, const DrawCommand *command) {
    SDL_Rect clip = place(renderer, command->rect);
    // SDL takes an empty rectangle for no clipping at all.
    SDL_RenderSetClipRect(renderer->sdl, SDL_RectEmpty(&clip) ? &(SDL_Rect){-1, -1, 1, 1} : &clip);
}

static void (*const RENDERERS[DRAW_KIND_COUNT])(Renderer *, const DrawCommand *) = {
    [DRAW_SPRITE] = render_sprite, [DRAW_PICTURE] = render_picture, [DRAW_SKIN] = render_skin,
    [DRAW_BOX] = render_box,       [DRAW_TEXT] = render_text,       [DRAW_CLIP] = render_clip,
};

static Hash hash_commands(const Renderer *renderer, const DrawCommand *first, size_t count) {
    return hash_bytes((Bytes){(const uint8_t *)first, count * sizeof *first}) +
           renderer->art->generation + ((Hash)nearest(renderer->scale * 65536) << 32);
}

static void render_layer(Renderer *renderer, const DrawCommand *layer) {
    SDL_Rect to = place(renderer, layer->rect);
    Recipe recipe = {DRAW_LAYER,
                     .contents = hash_commands(renderer, layer, layer->layer_length + 1)};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        SDL_Texture *target = begin_target(renderer, SDL_PIXELFORMAT_RGB888, to, COLOUR_NIGHT);
        if (!target) {
            return;
        }
        renderer->origin = (SDL_Point){to.x, to.y};
        for (uint32_t i = 1; i <= layer->layer_length; i++) {
            RENDERERS[layer[i].kind](renderer, &layer[i]);
        }
        renderer->origin = (SDL_Point){0, 0};
        SDL_SetRenderTarget(renderer->sdl, NULL);
        // Drawing the contents may have given the slot to something else.
        slot = claim(renderer, recipe);
        texture_cache_fill(&renderer->cache, slot, target);
    }
    copy_cached(renderer, slot, to.x, to.y, COLOUR_WHITE);
}

bool renderer_draw(Renderer *renderer, const DrawList *list, float scale) {
    renderer->list = list;
    renderer->scale = scale;
    renderer->art->scales[SPRITE_SPACE_INTERFACE] = scale;
    renderer->art->scales[SPRITE_SPACE_MAP] =
        (float)whole_pixels(list->cell_size, scale) / ART_UNITS_PER_CELL;
    Hash frame = hash_commands(renderer, list->commands.items, list->commands.count);
    if (frame == renderer->last_frame) {
        return false;
    }
    renderer->last_frame = frame;
    clear(renderer, COLOUR_NIGHT);
    ARRAY_EACH (command, &list->commands) {
        if (command->kind == DRAW_LAYER) {
            render_layer(renderer, command);
            command += command->layer_length;
        } else {
            RENDERERS[command->kind](renderer, command);
        }
    }
    texture_cache_end_frame(&renderer->cache);
    return true;
}

void renderer_repeat(Renderer *renderer) {
    renderer->last_frame = 0;
}

void renderer_invalidate(Renderer *renderer) {
    renderer_repeat(renderer);
    texture_cache_clear(&renderer->cache);
}

void renderer_deinit(Renderer *renderer) {
    texture_cache_clear(&renderer->cache);
}
