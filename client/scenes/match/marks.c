// Ranges, ghosts and marks on the map.
#include "client/scenes/match/captions.h"

// A wider circle would be off the map for the most part, and dear to draw.
static const float RANGE_CELLS_MAX = 9;

static Rect rect_of(const Battlefield *field, Cell cell) {
    Spot corner = battlefield_spot(field, (Point){cell.x * CELL, cell.y * CELL});
    return (Rect){corner.x, corner.y, field->cell, field->cell};
}

static void draw_mark(const MatchScene *match, const char *name, Cell cell, DrawList *list) {
    draw_sprite(list, ui_sprite(match->scene.ui, "marker/%s", name),
                rect_centre(rect_of(&match->field, cell)),
                (Pose){.seconds = battlefield_idle_seconds(&match->field)});
}

static void draw_reach(const Battlefield *field, Cell cell, int32_t length, Colour colour,
                       float fill, DrawList *list) {
    Spot centre = rect_centre(rect_of(field, cell));
    float cells = (float)length / CELL;
    if (cells > RANGE_CELLS_MAX) {
        draw_fill(list, field->area, colour_faded(colour, fill));
    } else if (length > 0) {
        if (fill > 0) {
            draw_circle(list, centre, cells * field->cell, colour_faded(colour, fill));
        }
        draw_ring(list, centre, cells * field->cell + 1, 4.5F, colour_faded(COLOUR_INK, 0.5F));
        draw_ring(list, centre, cells * field->cell, 2.5F, colour);
    }
}

static void draw_range(const MatchScene *match, int32_t kind_index, Cell cell, Colour colour,
                       DrawList *list) {
    const AllyKind *kind = &match->content->allies.items[kind_index];
    Auras auras = view_auras_at(hand_view(&match->hand), match->content, cell);
    draw_reach(&match->field, cell, ally_stats(kind, auras).range, colour, 0.2F, list);
    draw_reach(&match->field, cell, length_of_centi(kind->aura_range_centi), COLOUR_GOLD, 0, list);
}

// Four corners around the cell that is pointed at.
static void draw_pointer(const MatchScene *match, DrawList *list) {
    const Hand *hand = &match->hand;
    bool on_site = map_tile(&match->content->map, hand_cell(hand)) == TILE_SITE;
    if (!hand->pointing || !(on_site || match->scene.ui->keyboard_in_use)) {
        return;
    }
    Rect cell = rect_of(&match->field, hand_cell(hand));
    const Anchor corners[] = {ANCHOR_TOP_LEFT, ANCHOR_TOP_RIGHT, ANCHOR_BOTTOM_LEFT,
                              ANCHOR_BOTTOM_RIGHT};
    for (int pass = 0; pass < 2; pass++) {
        float edge = pass == 0 ? -1.5F : 0;
        Colour colour = pass == 0 ? COLOUR_INK : COLOUR_WHITE;
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            draw_fill(
                list,
                rect_inset(rect_align(cell, corners[i], (Size){cell.width / 4, 3}), edge, edge),
                colour);
            draw_fill(
                list,
                rect_inset(rect_align(cell, corners[i], (Size){3, cell.width / 4}), edge, edge),
                colour);
        }
    }
}

void draw_ghost(const MatchScene *match, int32_t kind, Cell cell, float opacity, DrawList *list) {
    draw_sprite(list, match->field.wardrobe.allies[kind].idle,
                battlefield_foot(&match->field, cell_centre(cell)),
                (Pose){.mirrored = true, .tint = colour_faded(COLOUR_WHITE, opacity)});
}

void idle_beneath(const MatchScene *match, DrawList *list) {
    const Ally *ally = hand_inspected(&match->hand);
    if (ally) {
        int32_t upgrade = inspector_considered(match);
        draw_range(match, upgrade == NO_KIND ? ally->kind : upgrade, ally->cell, COLOUR_WHITE,
                   list);
        draw_sprite(list, ui_sprite(match->scene.ui, "marker/selected"),
                    battlefield_foot(&match->field, cell_centre(ally->cell)),
                    (Pose){.seconds = battlefield_idle_seconds(&match->field)});
    }
    draw_pointer(match, list);
}

void select_beneath(const MatchScene *match, DrawList *list) {
    const Hand *hand = &match->hand;
    int32_t kind = shop_considered(match);
    if (hand->marking && kind != NO_KIND) {
        draw_range(match, kind, hand->marked, COLOUR_WHITE, list);
        draw_ghost(match, kind, hand->marked, 0.8F, list);
    }
    if (hand->marking) {
        draw_mark(match, "valid", hand->marked, list);
    }
    draw_pointer(match, list);
}

static Refusal placing_refusal(const Hand *hand) {
    return hand_check(hand, (Command){COMMAND_BUILD, hand->ghost, .cell = hand_cell(hand)});
}

void place_beneath(const MatchScene *match, DrawList *list) {
    const Hand *hand = &match->hand;
    ARRAY_EACH (site, &match->content->map.sites) {
        if (!hand_ally_at(hand, *site)) {
            draw_mark(match, "vacancy", *site, list);
        }
    }
    if (hand->pointing) {
        draw_range(match, hand->ghost, hand_cell(hand),
                   placing_refusal(hand) ? 0xff6a5affU : COLOUR_WHITE, list);
    }
}

void place_above(const MatchScene *match, DrawList *list) {
    const Hand *hand = &match->hand;
    if (hand->pointing && placing_refusal(hand) == REFUSAL_NONE) {
        draw_mark(match, "valid", hand_cell(hand), list);
        draw_ghost(match, hand->ghost, hand_cell(hand), 0.9F, list);
    } else if (hand->pointing) {
        draw_ghost(match, hand->ghost, hand_cell(hand), 0.5F, list);
        draw_mark(match, "invalid", hand_cell(hand), list);
    }
}

void remove_beneath(const MatchScene *match, DrawList *list) {
    ROWS_EACH (ally, &hand_view(&match->hand)->allies) {
        if (ally->owner == hand_seat(&match->hand)) {
            draw_rounded(list, rect_of(&match->field, ally->cell), match->field.cell / 6,
                         colour_faded(COLOUR_GOLD, 0.55F));
        }
    }
    draw_pointer(match, list);
}

void remove_above(const MatchScene *match, DrawList *list) {
    const Hand *hand = &match->hand;
    const Ally *ally = hand->pointing ? hand_ally_at(hand, hand_cell(hand)) : NULL;
    if (ally && ally->owner == hand_seat(hand)) {
        const Ui *ui = match->scene.ui;
        draw_tooltip(list, ui,
                     TR(ui, "match.sell", {"a", .number = ally_sell_value(match->content, ally)}),
                     rect_of(&match->field, ally->cell));
    } else if (ally) {
        draw_mark(match, "invalid", ally->cell, list);
    }
}
