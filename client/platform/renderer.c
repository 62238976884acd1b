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
    return max32(1, nearest(units * renderer->scale));
}

// `pivot` is the point of the frame, as a fraction of its size, that lies on the command's
// position.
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
    Baked baked = renderer->art->baked[command->sprite.id];
    if (baked.entry) {
        const Sprite *sprite = sprite_of(renderer, command);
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

static void render_skin(Renderer *renderer, const DrawCommand *command) {
    Baked baked = renderer->art->baked[command->sprite.id];
    if (!baked.entry) {
        return;
    }
    const Sprite *skin = sprite_of(renderer, command);
    const Cel *cel = baked.entry->cels.items;
    Size size = {(float)cel->source.w, (float)cel->source.h};
    SDL_Rect whole = place(renderer, command->rect);
    float scale = command->sprite.scale;
    Slice pieces[NINE_SLICE_PIECES_MAX];
    int count = nine_slice(
        size, ceilf((float)skin->border * size.width / skin->size.width),
        (Rect){0, 0, roundf((float)whole.w / scale), roundf((float)whole.h / scale)}, pieces);
    SDL_Texture *texture = page_tinted(baked.atlas, cel, command->colour);
    for (int i = 0; i < count; i++) {
        SDL_Rect from = rect_to_pixels(pieces[i].from, 1);
        SDL_Rect to = rect_to_pixels(
            rect_scaled(pieces[i].to, (Spot){(float)whole.x, (float)whole.y}, scale), 1);
        from.x += cel->source.x;
        from.y += cel->source.y;
        SDL_RenderCopy(renderer->sdl, texture, &from, &to);
    }
}

// What a cached image depends on.
typedef struct {
    DrawKind kind;
    Colour colour;
    int width, height;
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

static void render_box(Renderer *renderer, const DrawCommand *command) {
    SDL_Rect to = place(renderer, command->rect);
    if (to.w <= 0 || to.h <= 0) {
        return;
    }
    if (command->shape.radius <= 0) {
        set_colour(renderer, command->colour);
        SDL_RenderFillRect(renderer->sdl, &to);
        return;
    }
    // A shape keeps one size in pixels wherever it moves. Its opacity is baked in, as these are
    // large and a faded copy is slow without a GPU.
    float scale = renderer->scale;
    Recipe recipe = {DRAW_BOX,
                     command->colour,
                     nearest(command->rect.width * scale),
                     nearest(command->rect.height * scale),
                     roundf(command->shape.radius * scale),
                     command->shape.thickness * scale,
                     0};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        keep(renderer, slot,
             pixels_box(recipe.width, recipe.height, recipe.radius, recipe.thickness,
                        recipe.colour));
    }
    copy_cached(renderer, slot, to.x, to.y, COLOUR_WHITE);
}

static void render_text(Renderer *renderer, const DrawCommand *command) {
    Bytes text = {renderer->list->text.items + command->text.offset, command->text.length};
    int size = text_pixel_size(command->text.size, renderer->scale);
    Recipe recipe = {DRAW_TEXT, command->colour | 0xffU, .height = size,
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

static void clear(Renderer *renderer) {
    SDL_RenderSetClipRect(renderer->sdl, NULL);
    set_colour(renderer, COLOUR_NIGHT);
    SDL_RenderClear(renderer->sdl);
}

static void render_layer(Renderer *renderer, const DrawCommand *layer) {
    SDL_Rect to = place(renderer, layer->rect);
    Recipe recipe = {DRAW_LAYER,
                     .contents = hash_commands(renderer, layer, layer->layer_length + 1)};
    CachedTexture *slot = claim(renderer, recipe);
    if (!slot->texture) {
        SDL_Texture *target = SDL_CreateTexture(renderer->sdl, SDL_PIXELFORMAT_RGB888,
                                                SDL_TEXTUREACCESS_TARGET, to.w, to.h);
        if (!target) {
            return;
        }
        SDL_SetRenderTarget(renderer->sdl, target);
        renderer->origin = (SDL_Point){to.x, to.y};
        clear(renderer);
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
    Hash frame = hash_commands(renderer, list->commands.items, list->commands.count);
    if (frame == renderer->last_frame) {
        return false;
    }
    renderer->last_frame = frame;
    clear(renderer);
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

void renderer_invalidate(Renderer *renderer) {
    renderer->last_frame = 0;
    texture_cache_clear(&renderer->cache);
}

void renderer_deinit(Renderer *renderer) {
    texture_cache_clear(&renderer->cache);
}
