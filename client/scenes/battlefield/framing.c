// Where the map lies in its rectangle: fitting, zooming and panning.
#include "client/scenes/battlefield/battlefield.h"

// In cells: heads and roofs reach above the top row.
static const float HEADROOM = 0.3F;
static const float SIDE_ROOM = 0.25F;
static const float FOOT_DROP = 0.2F;
// A tiny map is not blown up past what the art was drawn for.
static const float CELL_SIZE_MAX = 84;
static const float ZOOM_STEP = 1.5F;

void battlefield_deinit(Battlefield *field) {
    content_release(field->content);
    terrain_deinit(&field->terrain);
    ARRAY_FREE(&field->figures);
    *field = (Battlefield){0};
}

static void dress(Battlefield *field, const Ui *ui, Content *content) {
    content_retain(content);
    content_release(field->content);
    field->content = content;
    terrain_deinit(&field->terrain);
    terrain_init(&field->terrain, &content->map);
    wardrobe_init(&field->wardrobe, ui, content);
}

static float zoomed_cell(const Battlefield *field) {
    const Canvas *canvas = &field->ui->canvas;
    float wanted = field->whole_cell * powf(ZOOM_STEP, (float)field->zoom);
    return fmaxf(1 / canvas->scale, canvas_snap(canvas, fminf(wanted, CELL_SIZE_MAX)));
}

// Both lengths are in cells.
static float pan_within(float pan, float map_length, float shown_length) {
    float slack = fmaxf(0, map_length - shown_length) / 2;
    return clampf(pan, -slack, slack);
}

void battlefield_fit(Battlefield *field, const Ui *ui, Content *content, Rect area,
                     DrawList *list) {
    if (content != field->content) {
        dress(field, ui, content);
    }
    Size map = {(float)content->map.width + SIDE_ROOM, (float)content->map.height + HEADROOM};
    field->ui = ui;
    field->area = area;
    field->whole_cell = fminf(area.width / map.width, area.height / map.height);
    float cell = field->cell = zoomed_cell(field);
    field->pan = (Spot){pan_within(field->pan.x, map.width, area.width / cell),
                        pan_within(field->pan.y, map.height, area.height / cell)};
    Spot centre = rect_centre(area);
    field->origin = (Spot){
        canvas_snap(&ui->canvas, centre.x - (map.width / 2 + field->pan.x) * cell),
        canvas_snap(&ui->canvas, centre.y - (map.height / 2 + field->pan.y - HEADROOM) * cell)};
    draw_set_cell_size(list, cell);
}

void battlefield_zoom(Battlefield *field, Spot around, bool closer) {
    if (!field->content) {
        return;
    }
    float before = field->cell;
    int32_t zoom_before = field->zoom;
    field->zoom = closer ? field->zoom + 1 : max32(0, field->zoom - 1);
    field->cell = zoomed_cell(field);
    if (closer && field->cell <= before) {
        field->zoom = zoom_before;
    }
    Spot centre = rect_centre(field->area);
    field->pan.x += (around.x - centre.x) * (1 / before - 1 / field->cell);
    field->pan.y += (around.y - centre.y) * (1 / before - 1 / field->cell);
}

void battlefield_reveal(Battlefield *field, Point point) {
    if (field->content) {
        Rect clear = rect_inset(field->area, 2 * field->cell, 2 * field->cell);
        Spot at = battlefield_spot(field, point);
        field->pan.x += (at.x - clampf(at.x, clear.x, clear.x + clear.width)) / field->cell;
        field->pan.y += (at.y - clampf(at.y, clear.y, clear.y + clear.height)) / field->cell;
    }
}

void battlefield_look_around(Battlefield *field, const Event *event, PointerButton button) {
    if (!event->widget || !field->content || event->kind == EVENT_POINTER_UP) {
        field->panning = false;
    } else if (event->kind == EVENT_POINTER_DOWN) {
        field->panning = event->button == button;
    } else if (event->kind == EVENT_WHEEL) {
        battlefield_zoom(field, event->at, event->wheel > 0);
    } else if (field->panning) {
        field->pan.x -= (event->at.x - field->pointer.x) / field->cell;
        field->pan.y -= (event->at.y - field->pointer.y) / field->cell;
    }
    field->pointer = event->at;
}

Spot battlefield_spot(const Battlefield *field, Point point) {
    return (Spot){field->origin.x + (float)point.x * field->cell / CELL,
                  field->origin.y + (float)point.y * field->cell / CELL};
}

Point battlefield_point(const Battlefield *field, Spot spot) {
    return (Point){(int32_t)((spot.x - field->origin.x) * CELL / field->cell),
                   (int32_t)((spot.y - field->origin.y) * CELL / field->cell)};
}

Spot battlefield_foot(const Battlefield *field, Point point) {
    Spot spot = battlefield_spot(field, point);
    return (Spot){spot.x, spot.y + field->cell * FOOT_DROP};
}

float battlefield_art_scale(const Battlefield *field) {
    return field->cell / ART_UNITS_PER_CELL;
}
