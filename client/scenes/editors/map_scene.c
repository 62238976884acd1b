// The map editor: brushes, the map's keys and its size.
#include "client/editor/map_edit.h"
#include "client/scenes/editors/editor.h"
#include "client/scenes/editors/map_view.h"
#include "common/base/number.h"
#include "common/base/text.h"

enum {
    RANGE_CENTI_AT_FIRST = 300
};

// The roads follow these.
static const struct {
    char digit;
    const char *text, *icon;
} BRUSHES[] = {
    {DIGIT_WALL, "editor.wall", "scenery/meadow/5"},
    {DIGIT_SITE, "editor.site", "site/meadow"},
    {DIGIT_HOUSE, "editor.house", "house/1"},
};

static const char *const KEY_FIELDS[] = {"name", "about", "health"};

typedef struct {
    Editor editor;
    MapView view;
    const Document *zoomed; // The map that the view was set for.
    Cell hovered;
    bool hovering;
    char painting; // The digit, while a button is down.
    bool boxing;   // It fills a box when the button comes up.
    Cell last;     // Or the box's first corner.
} MapScene;

static MapScene *map_scene(Scene *scene) {
    return CONTAINER_OF(scene, MapScene, editor.scene);
}

static const Draft *draft_of(const MapScene *self) {
    return workshop_draft(self->editor.workshop);
}

static int32_t heat_range(Scene *scene) {
    return scene_widget(scene, "heat")->value ? length_of_centi(scene_widget(scene, "range")->value)
                                              : 0;
}

static void survey(Scene *scene, const Event *event) {
    (void)event;
    map_view_survey(&map_scene(scene)->view, draft_of(map_scene(scene)), heat_range(scene));
}

static void refresh(Editor *editor) {
    MapScene *self = map_scene(&editor->scene);
    if (self->zoomed != editor_document(editor)) {
        self->zoomed = editor_document(editor);
        self->view.field.zoom = 0;
    }
    survey(&editor->scene, NULL);
}

static void show_brushes(MapScene *self, Widget *brushes) {
    const Ui *ui = self->editor.scene.ui;
    widget_clear_rows(brushes);
    for (size_t i = 0; i < COUNT_OF(BRUSHES); i++) {
        NumberText sites = number_format((int64_t)draft_of(self)->content->map.sites.count, 0);
        char *text = text_format("%s\t%s", ui_text(ui, BRUSHES[i].text),
                                 BRUSHES[i].digit == DIGIT_SITE ? sites.text : "");
        widget_add_row(brushes, (Row){.text = text, .icon = ui_sprite(ui, "%s", BRUSHES[i].icon)});
        free(text);
    }
    for (size_t road = 0; road < ROADS_MAX; road++) {
        int32_t length = self->view.lengths[road];
        char *text =
            text_format("%s\t%s", TR(ui, "editor.road", {"number", .number = (int)road + 1}),
                        length > 0   ? TR(ui, "editor.cells", {"number", .number = length})
                        : length < 0 ? ui_text(ui, "editor.faulty")
                                     : "");
        widget_add_row(brushes, (Row){text, ui_sprite(ui, "road/meadow/10"), road_colour(road)});
        free(text);
    }
}

static void show_side(Scene *scene, const char *name, const char *key, int32_t cells) {
    Widget *choice = scene_widget(scene, name);
    widget_clear_rows(choice);
    // One less, this and one more: the choice is a stepper.
    for (int32_t step = -1; step <= 1; step++) {
        widget_add_row(choice, (Row){.text = TR(scene->ui, key, {"number", .number = cells})});
    }
    choice->value = 1;
    choice->disabled = cells == 0;
}

static void show_themes(Scene *scene, const Map *map) {
    Widget *themes = scene_widget(scene, "theme");
    widget_clear_rows(themes);
    ARRAY_EACH (sprite, &scene->ui->sprites) {
        char id[ID_BYTES];
        if (sscanf(sprite->name, "site/%31s", id) == 1) {
            if (text_equal(id, *map->theme ? map->theme : "meadow")) {
                themes->value = (int32_t)themes->rows.count;
            }
            widget_add_row(themes, (Row){.text = id});
        }
    }
}

static void show_status(MapScene *self) {
    const Draft *draft = draft_of(self);
    const Ui *ui = self->editor.scene.ui;
    Errors here = {0};
    ARRAY_EACH (fault, &self->view.faults) {
        if (self->hovering && fault->cell.x == self->hovered.x &&
            fault->cell.y == self->hovered.y) {
            char *text = road_fault_text(*fault);
            Place place = {editor_document(&self->editor)->path, draft->map.lines[fault->cell.y]};
            errors_add(&here, place, "%s", text);
            free(text);
        }
    }
    char *hint = self->hovering ? text_format("(%d, %d)   %s", self->hovered.x, self->hovered.y,
                                              ui_text(ui, "editor.map_hint"))
                                : text_format("%s", ui_text(ui, "editor.map_hint"));
    editor_show_status(&self->editor, here.count > 0 ? &here : &draft->errors, hint);
    free(hint);
    errors_deinit(&here);
}

static void update(Scene *scene) {
    MapScene *self = map_scene(scene);
    const Draft *draft = draft_of(self);
    const MapText *text = &draft->map;
    show_brushes(self, scene_widget(scene, "brushes"));
    show_side(scene, "width", "editor.wide", text->grid.width);
    show_side(scene, "height", "editor.high", text->grid.height);
    show_themes(scene, &draft->content->map);
    for (size_t i = 0; i < COUNT_OF(KEY_FIELDS); i++) {
        editor_fill_key(&self->editor, KEY_FIELDS[i], text->entries.items, KEY_FIELDS[i]);
    }
    Widget *range = scene_widget(scene, "range");
    range->disabled = !heat_range(scene);
    widget_set_text(
        scene_widget(scene, "range_figure"),
        TR(scene->ui, "editor.range", {"number", .text = number_format(range->value, 2).text}));
    show_status(self);
}

static void set_key(Scene *scene, const Event *event) {
    MapScene *self = map_scene(scene);
    const Widget *widget = event->widget;
    const MapText *text = &draft_of(self)->map;
    if (text->grid.height > 0) {
        bool typed = widget->spec.kind == WIDGET_FIELD;
        map_set_key(editor_page(&self->editor), text, widget->spec.name,
                    typed ? widget_text(widget) : widget->rows.items[widget->value].text);
        (typed ? editor_continue : editor_commit)(&self->editor);
    }
}

static void resize_map(Scene *scene, const Event *event) {
    MapScene *self = map_scene(scene);
    const MapText *text = &draft_of(self)->map;
    int32_t step = (event->widget->value - 1) * (event->shift ? 10 : 1);
    bool across = text_equal(event->widget->spec.name, "width");
    event->widget->value = 1;
    map_resize(editor_page(&self->editor), text, text->grid.width + (across ? step : 0),
               text->grid.height + (across ? 0 : step));
    editor_commit(&self->editor);
}

static char brush_digit(Scene *scene) {
    size_t brush = (size_t)scene_widget(scene, "brushes")->value;
    if (brush < COUNT_OF(BRUSHES)) {
        return BRUSHES[brush].digit;
    }
    return ROAD_DIGITS[(brush - COUNT_OF(BRUSHES)) % ROADS_MAX];
}

// Says whether the event moved the view.
static bool look_around(MapScene *self, const Event *event) {
    if (!self->painting) {
        battlefield_look_around(&self->view.field, event, POINTER_MIDDLE);
    }
    return self->view.field.panning || event->kind == EVENT_WHEEL;
}

static void use_pointer(MapScene *self, const Event *event) {
    Editor *editor = &self->editor;
    const MapText *text = &draft_of(self)->map;
    self->hovered = map_view_cell(&self->view, event->at);
    self->hovering = event->widget && grid_contains(text->grid, self->hovered);
    if (event->kind == EVENT_POINTER_DOWN && event->widget) {
        self->painting = brush_digit(&editor->scene);
        if (event->button != POINTER_PRIMARY) {
            self->painting = DIGIT_WALL;
        }
        self->boxing = event->shift;
        self->last = self->hovered;
    }
    if (!self->painting || !event->widget || text->grid.height == 0) {
        self->painting = 0;
    } else if (event->kind == EVENT_POINTER_UP) {
        if (self->boxing) {
            map_paint_box(editor_page(editor), text, self->last, self->hovered, self->painting);
            editor_commit(editor);
        }
        self->painting = 0;
    } else if (!self->boxing) {
        map_paint_line(editor_page(editor), text, self->last, self->hovered, self->painting);
        self->last = self->hovered;
        editor_continue(editor);
    }
}

static void hear(Scene *scene, const Event *event) {
    if (event_is_pointer(event) && !look_around(map_scene(scene), event)) {
        use_pointer(map_scene(scene), event);
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    MapScene *self = map_scene(scene);
    if (draft_of(self)->map.grid.height == 0) {
        return;
    }
    MapView *view = &self->view;
    map_view_draw(view, scene->ui, draft_of(self), area->rect, list);
    bool boxing = self->painting && self->boxing;
    if (self->hovering || boxing) {
        Rect box = map_view_rect(view, boxing ? self->last : self->hovered, self->hovered);
        draw_fill(list, box, colour_faded(COLOUR_WHITE, 0.25F));
        draw_frame(list, box, 2, COLOUR_WHITE);
        if (heat_range(scene) > 0 && !boxing) {
            draw_ring(list, rect_centre(box), (float)heat_range(scene) * view->field.cell / CELL, 2,
                      COLOUR_WHITE);
        }
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const MapScene *self = (const MapScene *)scene;
    editor_describe_rect(&self->editor, "first_cell",
                         map_view_rect(&self->view, (Cell){0, 0}, (Cell){0, 0}), out);
    buffer_printf(out, "faults %zu\n", self->view.faults.count);
    ARRAY_EACH (fault, &self->view.faults) {
        buffer_printf(out, "fault %d %d\n", fault->cell.x, fault->cell.y);
    }
}

static void leave(Scene *scene) {
    map_view_deinit(&map_scene(scene)->view);
}

static const EditorType EDITOR = {
    .kind = DOCUMENT_MAP,
    .list = editor_list_maps,
    .open = editor_open_map,
    .refresh = refresh,
    .hear = hear,
    .update = update,
    .draw = draw,
};

static void enter(Scene *scene) {
    scene_widget(scene, "brushes")->value = COUNT_OF(BRUSHES);
    scene_widget(scene, "range")->value = RANGE_CENTI_AT_FIRST;
    editor_enter(scene, &EDITOR);
}

static const SceneAction ACTIONS[] = {
    {"set_key", .run = set_key}, {"resize", .run = resize_map}, {"survey", .run = survey}, {0}};

const SceneType MAP_EDITOR_SCENE = {EDITOR_SCENE("map_editor", MapScene), .actions = ACTIONS,
                                    .enter = enter, .leave = leave, .describe = describe};
