// Fitting a map into a rectangle, its ground, and its sounds.
#include "client/scenes/battlefield/battlefield.h"

// In cells: heads and roofs reach above the top row.
static const float HEADROOM = 0.3F;
static const float SIDE_ROOM = 0.25F;
static const float FOOT_DROP = 0.2F;
// A tiny map is not blown up past what the art was drawn for.
static const float CELL_SIZE_MAX = 84;

void battlefield_deinit(Battlefield *field) {
    content_release(field->content);
    terrain_deinit(&field->terrain);
    ARRAY_FREE(&field->figures);
    *field = (Battlefield){0};
}

void battlefield_fit(Battlefield *field, const Ui *ui, Content *content, Rect area,
                     DrawList *list) {
    if (content != field->content) {
        battlefield_deinit(field);
        field->content = content_retain(content);
        terrain_init(&field->terrain, &content->map);
        wardrobe_init(&field->wardrobe, ui, content);
    }
    const Canvas *canvas = &ui->canvas;
    Size cells = {(float)content->map.width, (float)content->map.height};
    float fit =
        fminf(area.width / (cells.width + SIDE_ROOM), area.height / (cells.height + HEADROOM));
    field->ui = ui;
    field->area = area;
    field->cell = fmaxf(1 / canvas->scale, canvas_snap(canvas, fminf(fit, CELL_SIZE_MAX)));
    Rect map = rect_align(area, ANCHOR_CENTRE,
                          (Size){cells.width * field->cell, cells.height * field->cell});
    field->origin = (Spot){canvas_snap(canvas, map.x - field->cell * SIDE_ROOM / 2),
                           canvas_snap(canvas, map.y + field->cell * HEADROOM / 2)};
    draw_set_cell_size(list, field->cell);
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

double battlefield_idle_seconds(const Battlefield *field) {
    return field->still || field->ui->settings.reduced_motion ? 0 : field->ui->seconds;
}

static void draw_tile(const Battlefield *field, const Sprite *sprite, Cell cell, DrawList *list) {
    // A centre that falls between two pixels must round the same way for every tile.
    float nudge = 0.25F / field->ui->canvas.scale;
    Spot centre = battlefield_spot(field, cell_centre(cell));
    draw_sprite(list, sprite, (Spot){centre.x + nudge, centre.y + nudge}, (Pose){0});
}

static void draw_gates(const Battlefield *field, DrawList *list) {
    static const float DEGREES[] = {[SIDE_NORTH] = 270, [SIDE_SOUTH] = 90, [SIDE_WEST] = 180};
    ARRAY_EACH (gate, &field->terrain.gates) {
        draw_sprite(list, ui_sprite(field->ui, "marker/gate"),
                    battlefield_spot(field, cell_centre(gate->cell)),
                    (Pose){battlefield_idle_seconds(field), .degrees = DEGREES[gate->heading]});
    }
}

void battlefield_draw_ground(const Battlefield *field, DrawList *list) {
    const Wardrobe *wardrobe = &field->wardrobe;
    Rect area = field->area;
    Point first = battlefield_point(field, (Spot){area.x, area.y});
    Point last = battlefield_point(field, (Spot){area.x + area.width, area.y + area.height});
    draw_layer_begin(list, area);
    for (Cell cell = {0, first.y / CELL - 1}; cell.y <= last.y / CELL; cell.y++) {
        for (cell.x = first.x / CELL - 1; cell.x <= last.x / CELL; cell.x++) {
            draw_tile(field, wardrobe->ground[terrain_ground_variant(cell)], cell, list);
        }
    }
    ARRAY_EACH (site, &field->content->map.sites) {
        draw_tile(field, wardrobe->site, *site, list);
    }
    ARRAY_EACH (piece, &field->terrain.roads) {
        draw_tile(field, wardrobe->roads[piece->mask], piece->cell, list);
    }
    ARRAY_EACH (prop, &field->terrain.props) {
        draw_sprite(list, wardrobe->scenery[prop->variant], battlefield_spot(field, prop->foot),
                    (Pose){0});
    }
    draw_layer_end(list);
    draw_gates(field, list);
}

void battlefield_draw_house(const Battlefield *field, int32_t damage, DrawList *list) {
    draw_sprite(list, ui_sprite(field->ui, "house/%d", damage + 1),
                battlefield_spot(field, field->terrain.house),
                (Pose){.seconds = battlefield_idle_seconds(field)});
}

void battlefield_draw_preview(Battlefield *field, const Ui *ui, Content *content, Rect area,
                              DrawList *list) {
    battlefield_fit(field, ui, content, area, list);
    field->still = true;
    battlefield_draw_ground(field, list);
    battlefield_draw_house(field, 0, list);
}

void battlefield_play_cues(const Ui *ui, Theatre *theatre) {
    static const Sound SOUNDS[CUE_COUNT] = {
        [CUE_ARROW] = SOUND_ARROW,     [CUE_BOLT] = SOUND_BOLT,
        [CUE_SHOT] = SOUND_SHOT,       [CUE_BALLISTA] = SOUND_BALLISTA,
        [CUE_FIRE] = SOUND_FIRE,       [CUE_FROST] = SOUND_FROST,
        [CUE_RAISE] = SOUND_RAISE,     [CUE_LIGHTNING] = SOUND_LIGHTNING,
        [CUE_SLASH] = SOUND_SLASH,     [CUE_HEAVY] = SOUND_HEAVY,
        [CUE_DEATH] = SOUND_DEATH,     [CUE_COIN] = SOUND_COIN,
        [CUE_LEAK] = SOUND_LEAK,       [CUE_BUILD] = SOUND_BUILD,
        [CUE_UPGRADE] = SOUND_UPGRADE, [CUE_SELL] = SOUND_SELL,
        [CUE_WAVE] = SOUND_WAVE,       [CUE_BOSS] = SOUND_BOSS,
        [CUE_CLEAR] = SOUND_CLEAR,     [CUE_VICTORY] = SOUND_VICTORY,
        [CUE_DEFEAT] = SOUND_DEFEAT,   [CUE_PING] = SOUND_PING,
        [CUE_CHAT] = SOUND_CHAT,       [CUE_REFUSE] = SOUND_REFUSE,
    };
    uint32_t cues = theatre_take_cues(theatre);
    for (Cue cue = 0; cue < CUE_COUNT; cue++) {
        if (cues & 1U << cue) {
            ui_play(ui, SOUNDS[cue]);
        }
    }
}
