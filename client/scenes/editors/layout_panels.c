// Fills the screen editor's lists, choices and fields, and reads them back.
#include "client/scenes/editors/layout_panels.h"

#include "client/editor/ini_edit.h"
#include "common/base/number.h"
#include "common/base/text.h"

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

void layout_panels_prepare(Scene *scene) {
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
}

Ui layout_panels_ui(Scene *scene) {
    Ui ui = *scene->ui;
    size_t window = (size_t)scene_widget(scene, "window_size")->value % COUNT_OF(WINDOWS);
    size_t language = (size_t)scene_widget(scene, "language")->value % ui.languages.count;
    ui.canvas =
        canvas_fit(WINDOWS[window].size, WINDOWS[window].size, WINDOWS[window].interface_percent);
    TEXT_COPY(ui.settings.language, ui.languages.items[language].code);
    return ui;
}

static const char *chosen_text(const Widget *choice) {
    return (size_t)choice->value < choice->rows.count ? choice->rows.items[choice->value].text : "";
}

int32_t layout_panels_show_widgets(Scene *scene, const LayoutPreview *preview) {
    Widget *list = scene_widget(scene, "widgets");
    static const char INDENT[] = "· · · · ";
    const int levels = 4;
    int32_t overflowing = 0;
    widget_clear_rows(list);
    ARRAY_EACH (widget, &preview->screen.widgets) {
        if (widget->index > 0) {
            continue;
        }
        int depth = 0;
        for (const Widget *up = widget->parent; up && depth < levels; up = up->parent) {
            depth++;
        }
        bool overflows = preview_overflows(preview, widget);
        char *text =
            text_format("%.*s%s", depth * (int)strlen(INDENT) / levels, INDENT, widget->spec.name);
        Colour quiet = widget->spec.hidden ? COLOUR_STONE : 0;
        list->value = widget == preview->selected ? (int32_t)list->rows.count : list->value;
        widget_add_row(list, (Row){.text = text, .colour = overflows ? COLOUR_EMBER : quiet});
        overflowing += overflows;
        free(text);
    }
    return overflowing;
}

const Widget *layout_panels_widget(const LayoutPreview *preview, int32_t row) {
    ARRAY_EACH (widget, &preview->screen.widgets) {
        if (widget->index == 0 && row-- == 0) {
            return widget;
        }
    }
    return NULL;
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

void layout_panels_show_keys(Editor *editor, const Ini *ini, const WidgetSpec *spec) {
    Scene *scene = &editor->scene;
    scene_widget(scene, "keys")->hidden = !spec;
    if (!spec) {
        return;
    }
    const IniSection *section = NULL;
    ARRAY_EACH (each, ini) {
        section = each->place.line == spec->line ? each : section;
    }
    char *heading = text_format("%s %s", WIDGET_KIND_NAMES[spec->kind], spec->name);
    widget_set_text(scene_widget(scene, "heading"), heading);
    free(heading);
    for (size_t i = 0; i < COUNT_OF(KEY_FIELDS); i++) {
        editor_fill_key(editor, KEY_FIELDS[i], section, KEY_FIELDS[i]);
    }
    editor_fill_key(editor, "other_value", section, chosen_text(scene_widget(scene, "other_key")));
    for (Anchor anchor = 0; anchor <= ANCHOR_BOTTOM_RIGHT; anchor++) {
        Widget *button = scene_item(scene, "anchor", (int32_t)anchor);
        button->selected = anchor == spec->anchor;
        button->image = button->selected ? ui_sprite(scene->ui, "icon/check") : NULL;
    }
    show_skins(scene, spec);
}

void layout_panels_set_key(Editor *editor, const WidgetSpec *spec, const Widget *changed) {
    bool typed = changed->spec.kind == WIDGET_FIELD;
    const char *key = text_equal(changed->spec.name, "other_value")
                          ? chosen_text(scene_widget(&editor->scene, "other_key"))
                          : changed->spec.name;
    const char *value = typed                ? widget_text(changed)
                        : changed->value > 0 ? chosen_text(changed)
                                             : "";
    ini_set_in(editor_page(editor), spec->name, key, value);
    (typed ? editor_continue : editor_commit)(editor);
}
