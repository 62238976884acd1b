// The screen editor: a layout's widgets in a list, in a preview, and as keys.
#include "client/editor/ini_edit.h"
#include "client/editor/layout_edit.h"
#include "client/scenes/editors/editor.h"
#include "client/scenes/editors/layout_preview.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const float DRAG_MIN = 3;
static const float LONG_NUDGE = 8;

static const struct {
    const char *name;
    Size size;
    int interface_percent;
} WINDOWS[] = {
    {"1280 × 720", {1280, 720}, PERCENT},   {"800 × 600", {800, 600}, PERCENT},
    {"1280 × 800, 120%", {1280, 800}, 120}, {"2560 × 1080", {2560, 1080}, PERCENT},
    {"1080 × 1920", {1080, 1920}, PERCENT},
};

// Each has a field of its name.
static const char *const KEY_FIELDS[] = {"x",    "y",      "width", "height",
                                         "text", "action", "image", "size"};

typedef struct {
    Editor editor;
    Layout layout;
    Ini ini;
    Errors errors;
    LayoutPreview preview;
    bool gripping, dragging;
    Grip grip;
    Rect start;
} LayoutScene;

static LayoutScene *layout_scene(Scene *scene) {
    return CONTAINER_OF(scene, LayoutScene, editor.scene);
}

// NULL if the layout is empty.
static const WidgetSpec *selected_spec(const LayoutScene *self) {
    size_t row = (size_t)self->editor.selection->row;
    return row < self->layout.widgets.count ? &self->layout.widgets.items[row] : NULL;
}

static void list_layouts(Editor *editor, Paths *names) {
    ARRAY_PUSH(names, text_format("title"));
    ARRAY_EACH (layout, &editor->scene.ui->layouts) {
        if (!text_equal(layout->name, "title")) {
            ARRAY_PUSH(names, text_format("%s", layout->name));
        }
    }
}

static bool open_layout(Editor *editor, const char *name, Errors *errors) {
    return workshop_open_layout(editor->workshop, name, errors);
}

static void check(Source source, Errors *errors) {
    Layout layout = {0};
    layout_read(&layout, source, errors);
    layout_deinit(&layout);
}

static void forget_layout(LayoutScene *self) {
    layout_deinit(&self->layout);
    ini_deinit(&self->ini);
    errors_deinit(&self->errors);
    self->layout = (Layout){0};
}

static void show_preview(LayoutScene *self) {
    Scene *scene = &self->editor.scene;
    Ui ui = *scene->ui;
    size_t window = (size_t)scene_widget(scene, "window_size")->value % COUNT_OF(WINDOWS);
    size_t language = (size_t)scene_widget(scene, "language")->value % ui.languages.count;
    ui.canvas =
        canvas_fit(WINDOWS[window].size, WINDOWS[window].size, WINDOWS[window].interface_percent);
    TEXT_COPY(ui.settings.language, ui.languages.items[language].code);
    const WidgetSpec *spec = selected_spec(self);
    preview_open(&self->preview, &ui, &self->layout, spec ? spec->name : "");
}

static void select_row(LayoutScene *self, size_t row) {
    self->editor.selection->row =
        min32((int32_t)row, max32(0, (int32_t)self->layout.widgets.count - 1));
    show_preview(self);
}

static void refresh(Editor *editor) {
    LayoutScene *self = layout_scene(&editor->scene);
    forget_layout(self);
    layout_read(&self->layout, document_source(editor_document(editor)), &self->errors);
    ini_section(&self->ini, editor_page(editor), "");
    select_row(self, (size_t)editor->selection->row);
}

static void enter(Scene *scene) {
    static const EditorCalls CALLS = {DOCUMENT_LAYOUT, list_layouts, open_layout, refresh, check};
    for (size_t i = 0; i < COUNT_OF(WINDOWS); i++) {
        widget_add_row(scene_widget(scene, "window_size"), (Row){.text = WINDOWS[i].name});
    }
    widget_offer_languages(scene_widget(scene, "language"), scene->ui);
    for (const char *const *kind = WIDGET_KIND_NAMES; *kind; kind++) {
        widget_add_row(scene_widget(scene, "kind"), (Row){.text = *kind});
    }
    for (size_t i = 0; i < layout_keys().count; i++) {
        widget_add_row(scene_widget(scene, "other_key"), (Row){.text = layout_keys().rows[i].name});
    }
    scene_widget(scene, "kind")->value = WIDGET_BUTTON;
    scene_widget(scene, "snap")->value = true;
    layout_scene(scene)->preview.guides = (Spot){NAN, NAN};
    editor_enter(&layout_scene(scene)->editor, &CALLS);
}

static const char *chosen_text(const Widget *choice) {
    return (size_t)choice->value < choice->rows.count ? choice->rows.items[choice->value].text : "";
}

// The list has the first copy of each widget, in the screen's order: each above what is in it.
// Returns how many overflow.
static int32_t show_widgets(LayoutScene *self, Widget *list) {
    static const char INDENT[] = "· · · · ";
    const int levels = 4;
    int32_t overflowing = 0;
    widget_clear_rows(list);
    ARRAY_EACH (widget, &self->preview.screen.widgets) {
        if (widget->index > 0) {
            continue;
        }
        int depth = 0;
        for (const Widget *up = widget->parent; up && depth < levels; up = up->parent) {
            depth++;
        }
        bool overflows = preview_overflows(&self->preview, widget);
        char *text =
            text_format("%.*s%s", depth * (int)strlen(INDENT) / levels, INDENT, widget->spec.name);
        Colour quiet = widget->spec.hidden ? COLOUR_STONE : 0;
        list->value = widget == self->preview.selected ? (int32_t)list->rows.count : list->value;
        widget_add_row(list, (Row){.text = text, .colour = overflows ? COLOUR_EMBER : quiet});
        overflowing += overflows;
        free(text);
    }
    return overflowing;
}

static void show_skins(Scene *scene, const WidgetSpec *spec) {
    Widget *skins = scene_widget(scene, "skin");
    widget_clear_rows(skins);
    widget_add_row(skins, (Row){.text = ui_text(scene->ui, "editor.usual")});
    skins->value = 0;
    ARRAY_EACH (sprite, &scene->ui->sprites) {
        LayoutName name;
        if (sscanf(sprite->name, "skin/%47s", name) == 1) {
            skins->value = text_equal(name, spec->skin) ? (int32_t)skins->rows.count : skins->value;
            widget_add_row(skins, (Row){.text = name});
        }
    }
}

static void show_keys(LayoutScene *self, const WidgetSpec *spec) {
    Scene *scene = &self->editor.scene;
    const IniSection *section = NULL;
    ARRAY_EACH (each, &self->ini) {
        section = each->place.line == spec->line ? each : section;
    }
    char *heading = text_format("%s %s", WIDGET_KIND_NAMES[spec->kind], spec->name);
    widget_set_text(scene_widget(scene, "heading"), heading);
    free(heading);
    for (size_t i = 0; i < COUNT_OF(KEY_FIELDS); i++) {
        editor_fill_key(&self->editor, KEY_FIELDS[i], section, KEY_FIELDS[i]);
    }
    editor_fill_key(&self->editor, "other_value", section,
                    chosen_text(scene_widget(scene, "other_key")));
    for (Anchor anchor = 0; anchor <= ANCHOR_BOTTOM_RIGHT; anchor++) {
        Widget *button = scene_item(scene, "anchor", (int32_t)anchor);
        button->selected = anchor == spec->anchor;
        button->image = button->selected ? ui_sprite(scene->ui, "icon/check") : NULL;
    }
    show_skins(scene, spec);
}

static void update(Scene *scene) {
    LayoutScene *self = layout_scene(scene);
    if (!editor_update(&self->editor)) {
        return;
    }
    const WidgetSpec *spec = selected_spec(self);
    int32_t overflowing = show_widgets(self, scene_widget(scene, "widgets"));
    scene_widget(scene, "keys")->hidden = !spec;
    if (spec) {
        show_keys(self, spec);
    }
    editor_show_status(&self->editor, &self->errors,
                       TR(scene->ui, overflowing > 0 ? "editor.overflow" : "editor.layout_hint",
                          {"number", .number = overflowing}));
}

static void select_widget(LayoutScene *self, const Widget *widget) {
    desk_seal(&self->editor.workshop->desk);
    select_row(
        self, (size_t)(layout_find(&self->layout, widget->spec.name) - self->layout.widgets.items));
}

static void pick(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    int32_t row = 0;
    ARRAY_EACH (widget, &self->preview.screen.widgets) {
        if (widget->index == 0 && row++ == event->widget->value) {
            select_widget(self, widget);
            return;
        }
    }
}

static void set_key(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    const Widget *widget = event->widget;
    bool typed = widget->spec.kind == WIDGET_FIELD;
    const char *key = text_equal(widget->spec.name, "other_value")
                          ? chosen_text(scene_widget(scene, "other_key"))
                          : widget->spec.name;
    const char *value = typed ? widget_text(widget) : widget->value > 0 ? chosen_text(widget) : "";
    ini_set_in(editor_page(&self->editor), selected_spec(self)->name, key, value);
    (typed ? editor_continue : editor_commit)(&self->editor);
}

static void place(LayoutScene *self, Anchor anchor, Rect rect) {
    layout_move(editor_page(&self->editor), selected_spec(self), anchor,
                preview_parent(&self->preview, self->preview.selected), rect);
}

static void set_anchor(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    place(self, (Anchor)event->widget->index,
          preview_extent(&self->preview, self->preview.selected));
    editor_commit(&self->editor);
}

static void commit_new(LayoutScene *self) {
    size_t row = self->layout.widgets.count;
    if (editor_commit(&self->editor)) {
        select_row(self, row);
    }
}

static void add(Scene *scene, const Event *event) {
    (void)event;
    LayoutScene *self = layout_scene(scene);
    const WidgetSpec *spec = selected_spec(self);
    bool holds = spec && (spec->kind == WIDGET_PANEL || spec->kind == WIDGET_DIALOG);
    layout_add(editor_page(&self->editor), &self->layout,
               (WidgetKind)scene_widget(scene, "kind")->value,
               holds  ? spec->name
               : spec ? spec->parent
                      : "");
    commit_new(self);
}

static void duplicate(Scene *scene, const Event *event) {
    (void)event;
    LayoutScene *self = layout_scene(scene);
    if (selected_spec(self)) {
        layout_duplicate(editor_page(&self->editor), &self->layout, selected_spec(self));
        commit_new(self);
    }
}

static void delete_widget(Scene *scene, const Event *event) {
    (void)event;
    LayoutScene *self = layout_scene(scene);
    if (selected_spec(self)) {
        layout_delete(editor_page(&self->editor), &self->layout, selected_spec(self));
        editor_commit(&self->editor);
    }
}

static void grab(LayoutScene *self, const Event *event) {
    LayoutPreview *preview = &self->preview;
    Spot spot = preview_spot(preview, event->at);
    self->gripping = preview_grip(preview, spot, &self->grip);
    if (!self->gripping) {
        const Widget *picked = event->control ? preview->selected : preview_pick(preview, spot);
        self->gripping = picked != NULL;
        self->grip = (Grip){{true, true}, {true, true}};
        if (picked) {
            select_widget(self, picked);
        }
    }
    if (self->gripping) {
        self->start = preview_extent(preview, preview->selected);
    }
}

static void use_pointer(LayoutScene *self, const Event *event) {
    Scene *scene = &self->editor.scene;
    LayoutPreview *preview = &self->preview;
    Spot by = {event->at.x - scene->screen.press_point.x,
               event->at.y - scene->screen.press_point.y};
    if (event->kind == EVENT_POINTER_DOWN && event->button == POINTER_PRIMARY && event->widget) {
        grab(self, event);
    } else if (event->kind == EVENT_POINTER_UP || !preview->selected) {
        self->gripping = self->dragging = false;
        preview->guides = (Spot){NAN, NAN};
    } else if (self->gripping && (self->dragging || hypotf(by.x, by.y) >= DRAG_MIN)) {
        self->dragging = true;
        bool snapping = scene_widget(scene, "snap")->value && !event->shift;
        by = (Spot){by.x / preview->scale, by.y / preview->scale};
        place(self, selected_spec(self)->anchor,
              preview_drag(preview, self->start, self->grip, by, snapping));
        editor_continue(&self->editor);
    }
}

static void nudge(LayoutScene *self, const Event *event) {
    Rect rect = preview_extent(&self->preview, self->preview.selected);
    float step = event->shift ? LONG_NUDGE : 1;
    rect.x += step * (float)((event->nav == NAV_RIGHT) - (event->nav == NAV_LEFT));
    rect.y += step * (float)((event->nav == NAV_DOWN) - (event->nav == NAV_UP));
    place(self, selected_spec(self)->anchor, rect);
    editor_continue(&self->editor);
}

static void hear(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    Nav nav = event_nav(event);
    if (editor_event(&self->editor, event)) {
        return;
    }
    if (event_is_pointer(event)) {
        use_pointer(self, event);
    } else if (nav >= NAV_UP && nav <= NAV_RIGHT && self->preview.selected) {
        nudge(self, event);
    } else if (nav == NAV_DELETE || nav == NAV_DUPLICATE) {
        (nav == NAV_DELETE ? delete_widget : duplicate)(scene, event);
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    LayoutScene *self = layout_scene(scene);
    if (editor_is_current(&self->editor)) {
        // Afresh, as the strings and sprites that it borrows may have been reloaded.
        show_preview(self);
        preview_draw(&self->preview, area->rect, list);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const LayoutScene *self = (const LayoutScene *)scene;
    ARRAY_EACH (widget, &self->preview.screen.widgets) {
        char *name = text_format("preview:%s", widget->spec.name);
        editor_describe_rect(&self->editor, name,
                             rect_scaled(widget->rect, self->preview.origin, self->preview.scale),
                             out);
        if (preview_overflows(&self->preview, widget)) {
            buffer_printf(out, "%s overflows\n", name);
        }
        free(name);
    }
}

static void leave(Scene *scene) {
    forget_layout(layout_scene(scene));
    preview_deinit(&layout_scene(scene)->preview);
}

static const SceneAction ACTIONS[] = {
    {"widgets", .run = pick},
    {"set_key", .run = set_key},
    {"anchor", .run = set_anchor},
    {"add", .run = add},
    {"duplicate", .run = duplicate},
    {"delete", .run = delete_widget},
    {0},
};

const SceneType LAYOUT_EDITOR_SCENE = {
    .name = "layout_editor",
    .shared_layout = EDITOR_BAR,
    .size = sizeof(LayoutScene),
    .actions = ACTIONS,
    .enter = enter,
    .event = hear,
    .update = update,
    .draw = draw,
    .leave = leave,
    .describe = describe,
};
