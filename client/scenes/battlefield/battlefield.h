// Draws a map, and a theatre's match on it, into any rectangle:
//
//     battlefield_fit(field, ui, content, area->rect, list);
//     battlefield_draw_ground(field, list);
//     battlefield_draw_match(field, theatre, list); // or battlefield_draw_house, for a bare map
#pragma once

#include "client/model/terrain.h"
#include "client/model/theatre.h"
#include "client/scenes/battlefield/wardrobe.h"
#include "client/ui/event.h"
#include "client/ui/typeset.h"

typedef enum {
    FIGURE_HOUSE,
    FIGURE_ALLY,
    FIGURE_MINION,
    FIGURE_ENEMY,
    FIGURE_KIND_COUNT,
} FigureKind;

typedef struct {
    Point point;
    int32_t depth;
    FigureKind kind;
    int32_t slot;
    int32_t distance; // An enemy's, along its road.
} Figure;

// All zeros to start.
typedef struct {
    const Ui *ui;
    Content *content;
    Terrain terrain;
    Wardrobe wardrobe;
    Rect area;
    Spot origin;      // The map's top left corner.
    float cell;       // A cell's width.
    float whole_cell; // Its width when the whole map shows.
    int32_t zoom;     // In notches of the wheel.
    Spot pan;         // From the map's centre to the area's, in cells.
    bool panning;
    Spot pointer;
    bool still; // A preview, which must not keep its menu awake.
    ARRAY(Figure) figures;
} Battlefield;

// Puts the whole map in the middle of `area`, with open country around it, or the part that is
// zoomed in on. Call it each frame before drawing. It retains the content.
void battlefield_fit(Battlefield *field, const Ui *ui, Content *content, Rect area, DrawList *list);
void battlefield_deinit(Battlefield *field);

// These take effect at the next fit. What is at `around` stays there, as far as it can.
void battlefield_zoom(Battlefield *field, Spot around, bool closer);
// Pans no further than it must to show the point and its neighbours.
void battlefield_reveal(Battlefield *field, Point point);
// Takes any pointer event of the area: the wheel zooms, and a drag with `button` pans.
void battlefield_look_around(Battlefield *field, const Event *event, PointerButton button);

Spot battlefield_spot(const Battlefield *field, Point point);
Point battlefield_point(const Battlefield *field, Spot spot);
// Where a figure that is at `point` has its feet.
Spot battlefield_foot(const Battlefield *field, Point point);
// The canvas's units to one of the art's.
float battlefield_art_scale(const Battlefield *field);
// For flipbooks that only decorate, which stand still under reduced motion.
double battlefield_idle_seconds(const Battlefield *field);

void battlefield_draw_ground(const Battlefield *field, DrawList *list);
void battlefield_draw_house(const Battlefield *field, DrawList *list);
// Fits a bare map, and draws it with its house.
void battlefield_draw_preview(Battlefield *field, const Ui *ui, Content *content, Rect area,
                              DrawList *list);
// The theatre's content must be the one that was fitted.
void battlefield_draw_match(Battlefield *field, const Theatre *theatre, DrawList *list);

// Plays the theatre's cues, and clears them.
void battlefield_play_cues(const Ui *ui, Theatre *theatre);
