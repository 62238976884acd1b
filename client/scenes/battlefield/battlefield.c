// A map's ground, and a match's sounds.
#include "client/scenes/battlefield/battlefield.h"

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

void battlefield_draw_house(const Battlefield *field, DrawList *list) {
    draw_sprite(list, ui_sprite(field->ui, "house/1"),
                battlefield_spot(field, field->terrain.house),
                (Pose){.seconds = battlefield_idle_seconds(field)});
}

void battlefield_draw_preview(Battlefield *field, const Ui *ui, Content *content, Rect area,
                              DrawList *list) {
    battlefield_fit(field, ui, content, area, list);
    field->still = true;
    battlefield_draw_ground(field, list);
    battlefield_draw_house(field, list);
}

void battlefield_play_cues(const Ui *ui, Theatre *theatre) {
    uint32_t cues = theatre_take_cues(theatre);
    for (Sound cue = 0; cue < SOUND_COUNT; cue++) {
        if (cues & 1U << cue) {
            ui_play(ui, cue);
        }
    }
}
