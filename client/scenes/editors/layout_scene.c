// The screen editor: selecting, adding, removing and dragging a layout's widgets.
#include "client/editor/ini_edit.h"
#include "client/editor/layout_edit.h"
#include "client/scenes/editors/layout_panels.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const float DRAG_MIN = 3;
static const float LONG_NUDGE = 8;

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
    Ui ui = layout_panels_ui(&self->editor.scene);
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
    ini_read_page(&self->ini, editor_page(editor));
    select_row(self, (size_t)editor->selection->row);
}

static void update(Scene *scene) {
    LayoutScene *self = layout_scene(scene);
    int32_t overflowing = layout_panels_show_widgets(scene, &self->preview);
    layout_panels_show_keys(&self->editor, &self->ini, selected_spec(self));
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
    const Widget *widget =
        layout_panels_widget(&layout_scene(scene)->preview, event->widget->value);
    if (widget) {
        select_widget(layout_scene(scene), widget);
    }
}

static void set_key(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    if (selected_spec(self)) {
        layout_panels_set_key(&self->editor, selected_spec(self), event->widget);
    }
}

static void place(LayoutScene *self, Anchor anchor, Rect rect) {
    layout_move(editor_page(&self->editor), selected_spec(self), anchor,
                preview_parent(&self->preview, self->preview.selected), rect);
}

static void set_anchor(Scene *scene, const Event *event) {
    LayoutScene *self = layout_scene(scene);
    if (self->preview.selected) {
        place(self, (Anchor)event->widget->index,
              preview_extent(&self->preview, self->preview.selected));
        editor_commit(&self->editor);
    }
}

static void commit_new(LayoutScene *self) {
    size_t row = self->layout.widgets.count;
    if (editor_commit(&self->editor)) {
        select_row(self, row);
    }
}

static void add(Scene *scene) {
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

static void duplicate(Scene *scene) {
    LayoutScene *self = layout_scene(scene);
    if (selected_spec(self)) {
        layout_duplicate(editor_page(&self->editor), &self->layout, selected_spec(self));
        commit_new(self);
    }
}

static void delete_widget(Scene *scene) {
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
    if (event_is_pointer(event)) {
        use_pointer(self, event);
    } else if (nav >= NAV_UP && nav <= NAV_RIGHT && self->preview.selected) {
        nudge(self, event);
    } else if (nav == NAV_DELETE || nav == NAV_DUPLICATE) {
        (nav == NAV_DELETE ? delete_widget : duplicate)(scene);
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    LayoutScene *self = layout_scene(scene);
    // Afresh, as the strings and sprites that it borrows may have been reloaded.
    show_preview(self);
    preview_draw(&self->preview, area->rect, list);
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

static const EditorType EDITOR = {
    .kind = DOCUMENT_LAYOUT,
    .list = list_layouts,
    .open = open_layout,
    .check = check,
    .refresh = refresh,
    .hear = hear,
    .update = update,
    .draw = draw,
};

static void enter(Scene *scene) {
    layout_panels_prepare(scene);
    layout_scene(scene)->preview.guides = (Spot){NAN, NAN};
    editor_enter(scene, &EDITOR);
}

static const SceneAction ACTIONS[] = {
    {"widgets", .run = pick},
    {"set_key", .run = set_key},
    {"anchor", .run = set_anchor},
    {"add", .press = add},
    {"duplicate", .press = duplicate},
    {"delete", .press = delete_widget},
    {0},
};

const SceneType LAYOUT_EDITOR_SCENE = {EDITOR_SCENE("layout_editor", LayoutScene),
                                       .actions = ACTIONS, .enter = enter, .leave = leave,
                                       .describe = describe};
