// Leaving, saving, undoing and opening.
#include "client/scenes/editors/editor_bar.h"

#include "client/ui/ui_files.h"
#include "common/base/text.h"

static const char *const SCENE_NAMES[DOCUMENT_KIND_COUNT] = {"map_editor", "wave_editor",
                                                             "layout_editor", "sprite_editor"};

static Widget *widget(Editor *editor, const char *name) {
    return scene_widget(&editor->scene, name);
}

static void close_dialogs(Editor *editor) {
    editor->exit = EXIT_NOWHERE;
    widget(editor, "unsaved")->hidden = true;
    widget(editor, "conflict")->hidden = true;
    widget(editor, "chooser")->hidden = true;
}

// Goes where the exit leads, and drops whatever is unsaved.
static void finish(Editor *editor) {
    Stage *stage = editor->scene.stage;
    EditorExit exit = editor->exit;
    close_dialogs(editor);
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

void editor_bar_ask_to_exit(Editor *editor, EditorExit exit) {
    close_dialogs(editor);
    editor->exit = exit;
    if (desk_is_modified(&editor->workshop->desk)) {
        widget(editor, "unsaved")->hidden = false;
    } else {
        finish(editor);
    }
}

static void leave(Editor *editor) {
    editor_bar_ask_to_exit(editor, EXIT_TO_TITLE);
}

static void overwrite(Editor *editor) {
    Stage *stage = editor->scene.stage;
    Errors errors = {0};
    editor_document(editor)->due = true;
    if (desk_save(&editor->workshop->desk, &errors)) {
        stage_notify(
            stage, TR(stage->ui, "editor.saved", {"path", .text = editor_document(editor)->path}));
        finish(editor);
    } else {
        stage_complain(stage, &errors);
        close_dialogs(editor);
    }
}

static void save(Editor *editor) {
    const Document *conflict = desk_find_conflict(&editor->workshop->desk);
    if (!conflict) {
        overwrite(editor);
        return;
    }
    widget_set_text(
        widget(editor, "conflict_text"),
        TR(editor->scene.ui, "editor.conflict", {"name", .text = path_name(conflict->path)}));
    widget(editor, "unsaved")->hidden = true;
    widget(editor, "conflict")->hidden = false;
}

static void show_change(Editor *editor, Document *changed) {
    if (changed) {
        screen_focus(&editor->scene.screen, NULL);
        workshop_show(editor->workshop, changed);
        if (changed->kind == editor->type->kind) {
            editor_catch_up(editor);
        } else {
            stage_go(editor->scene.stage, SCENE_NAMES[changed->kind]);
        }
    }
}

static void undo(Editor *editor) {
    show_change(editor, desk_undo(&editor->workshop->desk));
}

static void redo(Editor *editor) {
    show_change(editor, desk_redo(&editor->workshop->desk));
}

static void show_chooser(Editor *editor) {
    Widget *files = widget(editor, "files");
    Paths names = {0};
    editor->type->list(editor, &names);
    widget_clear_rows(files);
    ARRAY_EACH (name, &names) {
        widget_add_row(files, (Row){.text = *name});
    }
    paths_deinit(&names);
    files->value = 0;
    widget_set_text(widget(editor, "new_name"), "");
    widget(editor, "maker")->hidden = editor->type->open != editor_open_map;
    widget(editor, "chooser")->hidden = false;
}

static void open_chosen(Editor *editor) {
    const Widget *files = widget(editor, "files");
    if ((size_t)files->value < files->rows.count &&
        editor_open(editor, files->rows.items[files->value].text)) {
        close_dialogs(editor);
    }
}

static void create(Editor *editor) {
    char id[ID_BYTES];
    TEXT_COPY(id, widget_text(widget(editor, "new_name")));
    text_to_id(id);
    if (!*id || id[strspn(id, ID_LETTERS)]) {
        stage_notify(editor->scene.stage, ui_text(editor->scene.ui, "editor.bad_id"));
    } else if (editor_open(editor, id)) {
        close_dialogs(editor);
    }
}

static const struct {
    const char *action;
    void (*run)(Editor *editor);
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

bool editor_bar_hear(Editor *editor, const Event *event) {
    const char *action = event->kind == EVENT_ACTIVATED ? event->widget->spec.action : "";
    Nav nav = event_nav(event) == NAV_UNDO && event->shift ? NAV_REDO : event_nav(event);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal(action, COMMANDS[i].action) ||
            (nav != NAV_NONE && nav == COMMANDS[i].shortcut)) {
            COMMANDS[i].run(editor);
            return true;
        }
    }
    return false;
}

void editor_bar_show(Editor *editor) {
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
