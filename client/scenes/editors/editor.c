// The editors' bar and its dialogs.
#include "client/scenes/editors/editor.h"

#include "client/editor/ini_edit.h"
#include "client/ui/ui_files.h"
#include "common/base/text.h"

// Under the step of a sleeping scene's clock, so that each of its rare updates looks.
static const double DISK_LOOK_SECONDS = 0.09;

static const char *const SCENE_NAMES[DOCUMENT_KIND_COUNT] = {"map_editor", "wave_editor",
                                                             "layout_editor", "sprite_editor"};

static Widget *widget(Editor *editor, const char *name) {
    return scene_widget(&editor->scene, name);
}

static void catch_up(Editor *editor) {
    Document *document = editor_document(editor);
    if (editor->selection->document != document) {
        *editor->selection = (Selection){.document = document};
    }
    if (editor->revision != workshop_revision(editor->workshop)) {
        editor->revision = workshop_revision(editor->workshop);
        editor->refusal = (ErrorText){0};
        editor->calls->refresh(editor);
    }
}

static bool open_name(Editor *editor, const char *name) {
    Errors errors = {0};
    bool opened = editor->calls->open(editor, name, &errors);
    stage_complain(editor->scene.stage, &errors);
    if (opened) {
        catch_up(editor);
    }
    return opened;
}

void editor_enter(Editor *editor, const EditorCalls *calls) {
    Stage *stage = editor->scene.stage;
    editor->calls = calls;
    editor->workshop = stage->workshop;
    editor->selection = &stage->workshop->desk.selection;
    Paths names = {0};
    calls->list(editor, &names);
    for (size_t i = 0; i < names.count && !editor_document(editor); i++) {
        open_name(editor, names.items[i]);
    }
    paths_deinit(&names);
    stage->home = editor_document(editor) ? editor->scene.type->name : NULL;
    if (stage->home) {
        catch_up(editor);
    } else {
        stage_go(stage, "title");
    }
}

static void close_dialogs(Editor *editor, const Event *event) {
    (void)event;
    editor->exit = EXIT_NOWHERE;
    widget(editor, "unsaved")->hidden = true;
    widget(editor, "conflict")->hidden = true;
    widget(editor, "chooser")->hidden = true;
}

// Goes where the exit leads, and drops whatever is unsaved.
static void finish(Editor *editor, const Event *event) {
    Stage *stage = editor->scene.stage;
    EditorExit exit = editor->exit;
    close_dialogs(editor, event);
    if (exit == EXIT_NOWHERE) {
        return;
    }
    Desk *desk = &editor->workshop->desk;
    ARRAY_EACH (each, &desk->documents) {
        // Sprites are tried on by the whole game while they are edited.
        if ((*each)->kind == DOCUMENT_SPRITES) {
            Errors broken = {0};
            ui_replace_file(stage->ui, document_relative(*each),
                            (Source){(*each)->path, buffer_bytes(&(*each)->saved)}, &broken);
            errors_deinit(&broken);
        }
    }
    workshop_clear(editor->workshop);
    stage->home = NULL;
    if (exit == EXIT_TO_DESKTOP) {
        stage_quit(stage);
    }
    stage_go(stage, "title");
}

static void ask_to_exit(Editor *editor, EditorExit exit) {
    close_dialogs(editor, NULL);
    editor->exit = exit;
    if (desk_is_modified(&editor->workshop->desk)) {
        widget(editor, "unsaved")->hidden = false;
    } else {
        finish(editor, NULL);
    }
}

static void leave(Editor *editor, const Event *event) {
    (void)event;
    ask_to_exit(editor, EXIT_TO_TITLE);
}

static void overwrite(Editor *editor, const Event *event) {
    Stage *stage = editor->scene.stage;
    Errors errors = {0};
    editor_document(editor)->due = true;
    if (desk_save(&editor->workshop->desk, &errors)) {
        stage_notify(
            stage, TR(stage->ui, "editor.saved", {"path", .text = editor_document(editor)->path}));
        finish(editor, event);
    } else {
        stage_complain(stage, &errors);
        close_dialogs(editor, event);
    }
}

static void save(Editor *editor, const Event *event) {
    const Document *conflict = desk_find_conflict(&editor->workshop->desk);
    if (!conflict) {
        overwrite(editor, event);
        return;
    }
    widget_set_text(
        widget(editor, "conflict_text"),
        TR(editor->scene.ui, "editor.conflict", {"name", .text = path_name(conflict->path)}));
    widget(editor, "unsaved")->hidden = true;
    widget(editor, "conflict")->hidden = false;
}

static void show_change(Editor *editor, Document *changed) {
    screen_focus(&editor->scene.screen, NULL);
    if (changed) {
        workshop_show(editor->workshop, changed);
        if (changed->kind == editor->calls->kind) {
            catch_up(editor);
        } else {
            stage_go(editor->scene.stage, SCENE_NAMES[changed->kind]);
        }
    }
}

static void undo(Editor *editor, const Event *event) {
    (void)event;
    show_change(editor, desk_undo(&editor->workshop->desk));
}

static void redo(Editor *editor, const Event *event) {
    (void)event;
    show_change(editor, desk_redo(&editor->workshop->desk));
}

static void show_chooser(Editor *editor, const Event *event) {
    (void)event;
    Widget *files = widget(editor, "files");
    Paths names = {0};
    editor->calls->list(editor, &names);
    widget_clear_rows(files);
    ARRAY_EACH (name, &names) {
        widget_add_row(files, (Row){.text = *name});
    }
    paths_deinit(&names);
    files->value = 0;
    widget_set_text(widget(editor, "new_name"), "");
    widget(editor, "maker")->hidden = editor->calls->open != editor_open_map;
    widget(editor, "chooser")->hidden = false;
}

static void open_chosen(Editor *editor, const Event *event) {
    const Widget *files = widget(editor, "files");
    if (event->kind == EVENT_ACTIVATED && (size_t)files->value < files->rows.count &&
        open_name(editor, files->rows.items[files->value].text)) {
        close_dialogs(editor, event);
    }
}

static void create(Editor *editor, const Event *event) {
    if (event->kind != EVENT_ACTIVATED) {
        return;
    }
    char id[ID_BYTES];
    TEXT_COPY(id, widget_text(widget(editor, "new_name")));
    text_to_id(id);
    if (!*id || id[strspn(id, ID_LETTERS)]) {
        stage_notify(editor->scene.stage, ui_text(editor->scene.ui, "editor.bad_id"));
    } else if (open_name(editor, id)) {
        close_dialogs(editor, event);
    }
}

static const struct {
    const char *action;
    void (*run)(Editor *editor, const Event *event);
    Nav shortcut;
} COMMANDS[] = {
    {"leave", leave, NAV_NONE},
    {"undo", undo, NAV_UNDO},
    {"redo", redo, NAV_REDO},
    {"save", save, NAV_SAVE},
    {"overwrite", overwrite, NAV_NONE},
    {"discard", finish, NAV_NONE},
    {"dismiss", close_dialogs, NAV_NONE},
    {"choose_file", show_chooser, NAV_NONE},
    {"open", open_chosen, NAV_NONE},
    {"create", create, NAV_NONE},
};

bool editor_event(Editor *editor, const Event *event) {
    if (event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) {
        desk_seal(&editor->workshop->desk);
        editor->refusal = (ErrorText){0};
    }
    bool from_widget = event->kind == EVENT_ACTIVATED || event->kind == EVENT_CHANGED;
    Nav nav = event_nav(event) == NAV_UNDO && event->shift ? NAV_REDO : event_nav(event);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (from_widget ? text_equal(event->widget->spec.action, COMMANDS[i].action)
                        : nav != NAV_NONE && nav == COMMANDS[i].shortcut) {
            COMMANDS[i].run(editor, event);
            return true;
        }
    }
    return false;
}

static void show_bar(Editor *editor) {
    const Desk *desk = &editor->workshop->desk;
    const Document *document = editor_document(editor);
    char *name =
        text_format("%s%s", path_name(document->path), document_is_modified(document) ? " *" : "");
    widget_set_text(widget(editor, "choose_file"), name);
    free(name);
    widget(editor, editor->scene.type->name)->selected = true;
    widget(editor, "undo")->disabled = desk->done == 0;
    widget(editor, "redo")->disabled = desk->done == desk->history.count;
}

bool editor_update(Editor *editor) {
    Stage *stage = editor->scene.stage;
    Desk *desk = &editor->workshop->desk;
    if (stage->quit_asked && !stage->next) {
        stage->quit_asked = false;
        ask_to_exit(editor, EXIT_TO_DESKTOP);
    }
    Document *document = editor_document(editor);
    if (!document || stage->next) {
        return false;
    }
    if (editor->focused != editor->scene.screen.focused) {
        editor->focused = editor->scene.screen.focused;
        desk_seal(desk);
    }
    if (!editor->scene.screen.pressed &&
        stage->ui->seconds - editor->looked_at_disk_seconds >= DISK_LOOK_SECONDS) {
        editor->looked_at_disk_seconds = stage->ui->seconds;
        desk_refresh(desk, document);
        desk_refresh(desk, document->partner ? document->partner : document);
    }
    catch_up(editor);
    show_bar(editor);
    return true;
}

bool editor_is_current(const Editor *editor) {
    return editor_document(editor) && editor->selection->document == editor_document(editor) &&
           editor->revision == workshop_revision(editor->workshop);
}

static bool passes_check(Editor *editor, Errors *errors) {
    const Document *document = editor_document(editor);
    Errors before = {0};
    Buffer text = {0};
    page_write(&document->page, &text);
    editor->calls->check(document_source(document), &before);
    editor->calls->check((Source){document->path, buffer_bytes(&text)}, errors);
    bool passes = errors->count <= before.count;
    ARRAY_FREE(&text);
    errors_deinit(&before);
    return passes;
}

bool editor_continue(Editor *editor) {
    Document *document = editor_document(editor);
    Errors errors = {0};
    bool ok = (!editor->calls->check || passes_check(editor, &errors)) &&
              desk_commit(&editor->workshop->desk, document, &errors);
    if (!ok) {
        workshop_revert(editor->workshop, document);
    }
    catch_up(editor);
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
    Widget *status = widget(editor, "status");
    ErrorText fault = *editor->refusal.text || !errors || errors->count == 0
                          ? editor->refusal
                          : error_brief(errors->kept.items);
    widget_set_text(status, *fault.text ? fault.text : hint);
    status->colour = *fault.text ? COLOUR_GOLD : 0;
    status->image = *fault.text ? ui_sprite(editor->scene.ui, "marker/invalid") : NULL;
}

void editor_fill(Editor *editor, const char *field, const char *text) {
    if (widget(editor, field) != editor->scene.screen.focused) {
        widget_set_text(widget(editor, field), text);
    }
}

void editor_fill_key(Editor *editor, const char *field, const IniSection *section,
                     const char *key) {
    const IniEntry *entry = section ? ini_find(section, key) : NULL;
    const char *value = entry ? entry->value : "";
    char *text = text_format("%.*s", (int)ini_value_length(value), value);
    editor_fill(editor, field, text);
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
