// Keeps an editor's scene up with the desk, and takes its edits.
#include "client/scenes/editors/editor.h"

#include "client/editor/ini_edit.h"
#include "client/scenes/editors/editor_bar.h"
#include "common/base/text.h"

// Under the step of a sleeping scene's clock, so that each of its rare updates looks.
static const double DISK_LOOK_SECONDS = 0.09;

static Editor *editor_of(Scene *scene) {
    return CONTAINER_OF(scene, Editor, scene);
}

void editor_catch_up(Editor *editor) {
    Document *document = editor_document(editor);
    if (editor->selection->document != document) {
        *editor->selection = (Selection){.document = document};
    }
    if (editor->revision != workshop_revision(editor->workshop)) {
        editor->revision = workshop_revision(editor->workshop);
        editor->refusal = (ErrorText){0};
        editor->type->refresh(editor);
    }
}

bool editor_open(Editor *editor, const char *name) {
    Errors errors = {0};
    bool opened = editor->type->open(editor, name, &errors);
    stage_complain(editor->scene.stage, &errors);
    if (opened) {
        editor_catch_up(editor);
    }
    return opened;
}

void editor_enter(Scene *scene, const EditorType *type) {
    Editor *editor = editor_of(scene);
    Stage *stage = scene->stage;
    editor->type = type;
    editor->workshop = stage->workshop;
    editor->selection = &stage->workshop->desk.selection;
    Paths names = {0};
    editor->type->list(editor, &names);
    for (size_t i = 0; i < names.count && !editor_document(editor); i++) {
        editor_open(editor, names.items[i]);
    }
    paths_deinit(&names);
    stage->home = editor_document(editor) ? scene->type->name : NULL;
    if (stage->home) {
        editor_catch_up(editor);
    } else {
        stage_go(stage, "title");
    }
}

void editor_hear(Scene *scene, const Event *event) {
    Editor *editor = editor_of(scene);
    if (event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) {
        desk_seal(&editor->workshop->desk);
        editor->refusal = (ErrorText){0};
    }
    if (!editor_bar_hear(editor, event)) {
        editor->type->hear(scene, event);
    }
}

void editor_update(Scene *scene) {
    Editor *editor = editor_of(scene);
    Stage *stage = scene->stage;
    if (stage->quit_asked && !stage->next) {
        stage->quit_asked = false;
        editor_bar_ask_to_exit(editor, EXIT_TO_DESKTOP);
    }
    if (!editor_document(editor) || stage->next) {
        return;
    }
    if (editor->focused != scene->screen.focused) {
        editor->focused = scene->screen.focused;
        desk_seal(&editor->workshop->desk);
    }
    if (!scene->screen.pressed &&
        stage->ui->seconds - editor->looked_at_disk_seconds >= DISK_LOOK_SECONDS) {
        editor->looked_at_disk_seconds = stage->ui->seconds;
        workshop_refresh(editor->workshop, editor_document(editor));
    }
    editor_catch_up(editor);
    editor_bar_show(editor);
    editor->type->update(scene);
}

void editor_draw(Scene *scene, const Widget *area, DrawList *list) {
    const Editor *editor = editor_of(scene);
    // While it fades out, the desk may have moved on.
    if (editor_document(editor) && editor->selection->document == editor_document(editor) &&
        editor->revision == workshop_revision(editor->workshop)) {
        editor->type->draw(scene, area, list);
    }
}

static bool passes_check(Editor *editor, Errors *errors) {
    const Document *document = editor_document(editor);
    Errors before = {0};
    Buffer text = {0};
    page_write(&document->page, &text);
    editor->type->check(document_source(document), &before);
    editor->type->check((Source){document->path, buffer_bytes(&text)}, errors);
    bool passes = errors->count <= before.count;
    ARRAY_FREE(&text);
    errors_deinit(&before);
    return passes;
}

bool editor_continue(Editor *editor) {
    Document *document = editor_document(editor);
    Errors errors = {0};
    bool ok = (!editor->type->check || passes_check(editor, &errors)) &&
              desk_commit(&editor->workshop->desk, document, &errors);
    if (!ok) {
        workshop_revert(editor->workshop, document);
    }
    editor_catch_up(editor);
    TEXT_COPY(editor->refusal.text, ok ? "" : errors.kept.items[0].message);
    errors_deinit(&errors);
    return ok;
}

bool editor_commit(Editor *editor) {
    desk_seal(&editor->workshop->desk);
    bool ok = editor_continue(editor);
    desk_seal(&editor->workshop->desk);
    return ok;
}

void editor_show_status(Editor *editor, const Errors *errors, const char *hint) {
    Widget *status = scene_widget(&editor->scene, "status");
    ErrorText fault = *editor->refusal.text || !errors || errors->count == 0
                          ? editor->refusal
                          : error_brief(errors->kept.items);
    widget_set_text(status, *fault.text ? fault.text : hint);
    status->colour = *fault.text ? COLOUR_GOLD : 0;
    status->image = *fault.text ? ui_sprite(editor->scene.ui, "marker/invalid") : NULL;
}

void editor_fill_key(Editor *editor, const char *field, const IniSection *section,
                     const char *key) {
    const IniEntry *entry = section ? ini_find(section, key) : NULL;
    const char *value = entry ? entry->value : "";
    char *text = text_format("%.*s", (int)ini_value_length(value), value);
    Widget *widget = scene_widget(&editor->scene, field);
    if (widget != editor->scene.screen.focused) {
        widget_set_text(widget, text);
    }
    free(text);
}

void editor_describe_rect(const Editor *editor, const char *name, Rect rect, Buffer *out) {
    Rect at = canvas_to_window(&editor->scene.ui->canvas, rect);
    buffer_printf(out, "%s at %ld %ld %ld %ld\n", name, lroundf(at.x), lroundf(at.y),
                  lroundf(at.width), lroundf(at.height));
}

void editor_list_maps(Editor *editor, Paths *names) {
    workshop_list_maps(editor->workshop, names);
}

bool editor_open_map(Editor *editor, const char *name, Errors *errors) {
    return workshop_open_map(editor->workshop, name, errors);
}
