// Reads the sprite catalogue, and turns time into frames.
#include "client/ui/sprites.h"

#include "common/base/keys.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const Key SPRITE_KEYS[] = {
    {KEY_TEXT(Sprite, "file", file), .required = true},
    {KEY_NUMBER(Sprite, "frames", frames, 1, SPRITE_FRAMES_MAX)},
    {KEY_NUMBER(Sprite, "rate", rate_hundredths, 1, 24000), .decimals = 2},
    {KEY_FLAG(Sprite, "loop", loop)},
    {KEY_NUMBER(Sprite, "scale", scale_percent, 1, 800), .decimals = 2},
    {KEY_NUMBER(Sprite, "pivot_x", pivot_x_tenths, -40960, 40960), .decimals = 1},
    {KEY_NUMBER(Sprite, "pivot_y", pivot_y_tenths, -40960, 40960), .decimals = 1},
    {KEY_NUMBER(Sprite, "border", border, 0, 512)},
};

static const Sprite DEFAULTS = {.frames = 1,
                                .rate_hundredths = 2400,
                                .loop = true,
                                .scale_percent = PERCENT,
                                .pivot_x_tenths = SPRITE_PIVOT_CENTRE,
                                .pivot_y_tenths = SPRITE_PIVOT_CENTRE,
                                .space = SPRITE_SPACE_MAP,
                                .stale = true};

static const struct {
    const char *prefix;
    SpriteSpace space;
    bool faces_both_ways;
} FAMILIES[] = {
    {"skin/", SPRITE_SPACE_INTERFACE, false},
    {"icon/", SPRITE_SPACE_INTERFACE, false},
    {"title/", SPRITE_SPACE_INTERFACE, false},
    {"cursor/", SPRITE_SPACE_INTERFACE, false},
    {"marker/seat", SPRITE_SPACE_INTERFACE, false},
    {"enemy/", SPRITE_SPACE_MAP, true},
    {"ally/", SPRITE_SPACE_MAP, true},
    {"minion/", SPRITE_SPACE_MAP, true},
};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Sprite *)a)->name, ((const Sprite *)b)->name);
}

static void read_sprite(Sprites *sprites, const IniSection *section, Errors *errors) {
    Sprite sprite = DEFAULTS;
    if (!text_equal(section->kind, "sprite") || !*section->name) {
        errors_add(errors, section->place, "expected a heading like [sprite icon/coin]");
        return;
    }
    TEXT_COPY(sprite.name, section->name);
    ARRAY_EACH (other, sprites) {
        if (text_equal(other->name, sprite.name)) {
            errors_add(errors, section->place, "there is already a sprite '%s'", sprite.name);
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (strncmp(sprite.name, FAMILIES[i].prefix, strlen(FAMILIES[i].prefix)) == 0) {
            sprite.space = FAMILIES[i].space;
            sprite.faces_both_ways = FAMILIES[i].faces_both_ways;
        }
    }
    if (keys_read(KEYS_OF(SPRITE_KEYS), section, &sprite, errors)) {
        ARRAY_PUSH(sprites, sprite);
    }
}

bool sprites_read(Sprites *sprites, Source source, Errors *errors) {
    size_t errors_before = errors->count;
    Ini ini = {0};
    ini_read(&ini, source, errors);
    ARRAY_EACH (section, &ini) {
        read_sprite(sprites, section, errors);
    }
    ini_deinit(&ini);
    if (sprites->count > 0) {
        qsort(sprites->items, sprites->count, sizeof(Sprite), compare_names);
    }
    ARRAY_EACH (sprite, sprites) {
        sprite->id = (int32_t)(sprite - sprites->items);
    }
    sprites->sorted = sprites->count;
    ARRAY_RESERVE(sprites, SPRITES_ADDED_MAX);
    return errors->count == errors_before;
}

static bool has_same_pixels(const Sprite *a, const Sprite *b) {
    return text_equal(a->file, b->file) && a->frames == b->frames &&
           a->scale_percent == b->scale_percent && (a->border > 0) == (b->border > 0);
}

bool sprites_update(Sprites *sprites, const Sprites *fresh) {
    size_t added = sprites->count - sprites->sorted;
    ARRAY_EACH (sprite, fresh) {
        added += !sprites_find(sprites, "%s", sprite->name);
    }
    if (added > SPRITES_ADDED_MAX) {
        return false;
    }
    ARRAY_EACH (sprite, fresh) {
        const Sprite *old = sprites_find(sprites, "%s", sprite->name);
        Sprite updated = *sprite;
        updated.id = old ? old->id : (int32_t)sprites->count++;
        updated.size = old ? old->size : sprite->size;
        bool changed = !old || !has_same_pixels(old, sprite);
        updated.customised = changed || old->customised;
        updated.stale = changed || old->stale;
        sprites->items[updated.id] = updated;
    }
    return true;
}

const Sprite *sprites_find(const Sprites *sprites, const char *name_format, ...) {
    Sprite wanted;
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(wanted.name, sizeof wanted.name, name_format, arguments);
    va_end(arguments);
    for (size_t i = sprites->sorted; i < sprites->count; i++) {
        if (text_equal(sprites->items[i].name, wanted.name)) {
            return &sprites->items[i];
        }
    }
    return sprites->sorted == 0
               ? NULL
               : bsearch(&wanted, sprites->items, sprites->sorted, sizeof wanted, compare_names);
}

int32_t sprite_frame(const Sprite *sprite, double seconds) {
    int64_t passed = seconds > 0 ? (int64_t)(seconds * sprite->rate_hundredths / PERCENT) : 0;
    return sprite->loop ? (int32_t)(passed % sprite->frames)
                        : clamp32(passed, 0, sprite->frames - 1);
}

double sprite_seconds(const Sprite *sprite) {
    return (double)sprite->frames * PERCENT / sprite->rate_hundredths;
}

static float pivot_along(int32_t tenths, float length) {
    return tenths == SPRITE_PIVOT_CENTRE ? length / 2 : (float)tenths / 10;
}

Spot sprite_pivot(const Sprite *sprite) {
    return (Spot){pivot_along(sprite->pivot_x_tenths, sprite->size.width),
                  pivot_along(sprite->pivot_y_tenths, sprite->size.height)};
}

bool sprite_is_strip(const Sprite *sprite) {
    return !strstr(sprite->file, "##");
}

char *sprite_file(const Sprite *sprite, int32_t frame) {
    const char *mark = strstr(sprite->file, "##");
    return mark ? text_format("%.*s%02d%s", (int)(mark - sprite->file), sprite->file, frame + 1,
                              mark + 2)
                : text_format("%s", sprite->file);
}
