// Fills a draw list.
#include "client/ui/draw.h"

#include <assert.h>

#include "common/base/hash.h"
#include "common/base/number.h"

static DrawCommand *add(DrawList *list, DrawKind kind, Rect rect, Colour colour) {
    ARRAY_PUSH(&list->commands, (DrawCommand){.kind = kind, .rect = rect, .colour = colour});
    return &list->commands.items[list->commands.count - 1];
}

void draw_begin(DrawList *list, Rect bounds) {
    list->commands.count = 0;
    list->text.count = 0;
    list->clips[0] = bounds;
    list->clip_depth = 0;
    list->animated = false;
}

void draw_list_deinit(DrawList *list) {
    ARRAY_FREE(&list->commands);
    ARRAY_FREE(&list->text);
}

void draw_set_cell_size(DrawList *list, float units) {
    list->cell_size = units;
}

static void add_art(DrawList *list, DrawKind kind, const Sprite *sprite, Rect rect, Pose pose) {
    DrawCommand *command = add(list, kind, rect, pose.tint ? pose.tint : COLOUR_WHITE);
    command->sprite.id = sprite->id;
    command->sprite.frame = sprite_frame(sprite, pose.seconds);
    command->sprite.scale = pose.scale;
    command->sprite.degrees = pose.degrees;
    command->sprite.mirrored = pose.mirrored;
    list->animated |= pose.seconds > 0 && sprite->frames > 1 &&
                      (sprite->loop || command->sprite.frame < sprite->frames - 1);
}

void draw_sprite(DrawList *list, const Sprite *sprite, Spot at, Pose pose) {
    if (sprite) {
        float space = sprite->space == SPRITE_SPACE_MAP ? list->cell_size / ART_UNITS_PER_CELL : 1;
        pose.scale =
            (pose.scale > 0 ? pose.scale : 1) * space * (float)sprite->scale_percent / PERCENT;
        add_art(list, DRAW_SPRITE, sprite, (Rect){at.x, at.y, 0, 0}, pose);
    }
}

static void add_picture(DrawList *list, const Sprite *sprite, Rect rect, Pose pose,
                        float (*choose)(float, float)) {
    if (sprite && sprite->size.width > 0 && rect.width > 0 && rect.height > 0) {
        pose.scale = choose(rect.width / sprite->size.width, rect.height / sprite->size.height);
        Size size = {sprite->size.width * pose.scale, sprite->size.height * pose.scale};
        add_art(list, DRAW_PICTURE, sprite, rect_align(rect, ANCHOR_CENTRE, size), pose);
    }
}

void draw_picture(DrawList *list, const Sprite *sprite, Rect rect, Pose pose) {
    add_picture(list, sprite, rect, pose, fminf);
}

void draw_backdrop(DrawList *list, const Sprite *sprite, Rect rect) {
    draw_clip_begin(list, rect);
    add_picture(list, sprite, rect, (Pose){0}, fmaxf);
    draw_clip_end(list);
}

void draw_skin(DrawList *list, const Sprite *skin, Rect rect, Colour tint) {
    if (skin) {
        add_art(list, DRAW_SKIN, skin, rect, (Pose){.scale = 1, .tint = tint});
    }
}

static void add_rounded(DrawList *list, Rect rect, float radius, float thickness, Colour colour) {
    DrawCommand *command = add(list, DRAW_BOX, rect, colour);
    command->shape.radius = radius;
    command->shape.thickness = thickness;
}

void draw_fill(DrawList *list, Rect rect, Colour colour) {
    add(list, DRAW_BOX, rect, colour);
}

void draw_frame(DrawList *list, Rect rect, float thickness, Colour colour) {
    Size across = {rect.width, thickness};
    Size down = {thickness, rect.height};
    draw_fill(list, rect_align(rect, ANCHOR_TOP, across), colour);
    draw_fill(list, rect_align(rect, ANCHOR_BOTTOM, across), colour);
    draw_fill(list, rect_align(rect, ANCHOR_LEFT, down), colour);
    draw_fill(list, rect_align(rect, ANCHOR_RIGHT, down), colour);
}

void draw_rounded(DrawList *list, Rect rect, float radius, Colour colour) {
    add_rounded(list, rect, radius, 0, colour);
}

void draw_circle(DrawList *list, Spot centre, float radius, Colour colour) {
    draw_ring(list, centre, radius, 0, colour);
}

void draw_ring(DrawList *list, Spot centre, float radius, float thickness, Colour colour) {
    Rect rect = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    add_rounded(list, rect, radius, thickness, colour);
}

void draw_text_line(DrawList *list, Bytes text, Spot at, float size, Colour colour, bool outlined) {
    if (text.size == 0) {
        return;
    }
    DrawCommand *command = add(list, DRAW_TEXT, (Rect){at.x, at.y, 0, 0}, colour);
    command->text.offset = (uint32_t)list->text.count;
    command->text.length = (uint32_t)text.size;
    command->text.checksum = hash_checksum(text);
    command->text.size = size;
    command->text.outlined = outlined;
    buffer_append(&list->text, text);
}

void draw_miniature(DrawList *list, const DrawList *other, Spot at, float scale) {
    ARRAY_EACH (original, &other->commands) {
        DrawCommand command = *original;
        command.rect = rect_scaled(command.rect, at, scale);
        if (command.kind == DRAW_CLIP) {
            command.rect = rect_overlap(command.rect, list->clips[list->clip_depth]);
        } else if (command.kind == DRAW_TEXT) {
            command.text.offset += (uint32_t)list->text.count;
            command.text.size *= scale;
        } else if (command.kind == DRAW_BOX) {
            command.shape.radius *= scale;
            command.shape.thickness *= scale;
        } else {
            command.sprite.scale *= scale;
        }
        ARRAY_PUSH(&list->commands, command);
    }
    buffer_append(&list->text, buffer_bytes(&other->text));
    list->animated |= other->animated;
}

void draw_clip_begin(DrawList *list, Rect rect) {
    assert(list->clip_depth + 1 < DRAW_CLIP_DEPTH_MAX);
    rect = rect_overlap(rect, list->clips[list->clip_depth]);
    list->clips[++list->clip_depth] = rect;
    add(list, DRAW_CLIP, rect, 0);
}

void draw_clip_end(DrawList *list) {
    assert(list->clip_depth > 0);
    add(list, DRAW_CLIP, list->clips[--list->clip_depth], 0);
}

void draw_layer_begin(DrawList *list, Rect rect) {
    add(list, DRAW_LAYER, rect, 0);
    list->layer_start = list->commands.count;
}

void draw_layer_end(DrawList *list) {
    list->commands.items[list->layer_start - 1].layer_length =
        (uint32_t)(list->commands.count - list->layer_start);
}
