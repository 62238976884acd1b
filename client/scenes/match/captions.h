// The small pieces that the match's panels are made of.
#pragma once

#include "client/scenes/match/match.h"

#define COLOUR_BETTER 0xa8f07affU
#define COLOUR_TOO_DEAR 0xff8a78ffU
#define COLOUR_QUIET 0xb9c6d6ffU

// The copy of a repeated widget that is pointed at or, at the keyboard, focused; or -1.
int32_t considered_index(const MatchScene *match, const char *name);

// One line, from the left unless the style says right or centre.
void draw_icon_text(DrawList *list, const Ui *ui, const char *icon, const char *text, Rect box,
                    TextStyle style);
// With a lock in place of the coin if the player cannot pay it.
void draw_price(DrawList *list, const MatchScene *match, int32_t price, Rect box, TextStyle style);
void draw_key_cap(DrawList *list, const Ui *ui, Action action, Spot corner);
// A figure standing on the bottom of `box`, with its feet in the middle. `height` of the art's
// units fill the box.
void draw_portrait(DrawList *list, const Sprite *sprite, Rect box, float height, Colour tint);

typedef enum {
    STAT_DAMAGE,
    STAT_RELOAD,
    STAT_RANGE,
    STAT_COUNT,
} Stat;

// Each has an icon/ and a match. string of its name.
extern const char *const STAT_NAMES[STAT_COUNT];

Phrase stat_text(const Ui *ui, AllyStats stats, Stat stat);
// All of them, with `between` each two.
Phrase traits_text(const Ui *ui, const Traits *traits, const char *between);
enum {
    FIGURES_HEIGHT = 52
};

// The figures and the traits of a kind, from the top of `box`.
void draw_ally_figures(DrawList *list, const Ui *ui, const AllyKind *kind, Auras auras, Rect box);
