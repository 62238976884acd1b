// What every editor's scene has: the bar, a document on the desk, and the status line.
#pragma once

#include "client/editor/workshop.h"
#include "client/scenes/stage.h"
#include "common/base/ini.h"

typedef struct Editor Editor;

// A scene's hooks go through the editor, which calls these only while a document is open.
typedef struct {
    DocumentKind kind;
    // The names that can be opened, the one to start with first.
    void (*list)(Editor *editor, Paths *names);
    bool (*open)(Editor *editor, const char *name, Errors *errors);
    // If not NULL, an edit is refused if this finds more errors after it than before.
    void (*check)(Source source, Errors *errors);
    // Whenever the text that is shown has changed.
    void (*refresh)(Editor *editor);
    // Whatever the bar did not take.
    void (*hear)(Scene *scene, const Event *event);
    void (*update)(Scene *scene);
    void (*draw)(Scene *scene, const Widget *area, DrawList *list);
} EditorType;

// Begins an editor's SceneType, whose `enter` ends with editor_enter.
#define EDITOR_SCENE(scene_name, Struct)                                         \
    .name = (scene_name), .shared_layout = "editor_bar", .size = sizeof(Struct), \
    .event = editor_hear, .update = editor_update, .draw = editor_draw

void editor_enter(Scene *scene, const EditorType *type);
void editor_hear(Scene *scene, const Event *event);
void editor_update(Scene *scene);
void editor_draw(Scene *scene, const Widget *area, DrawList *list);

typedef enum {
    EXIT_NOWHERE,
    EXIT_TO_TITLE,
    EXIT_TO_DESKTOP,
} EditorExit;

// The first member of each editor's own struct.
struct Editor {
    Scene scene;
    const EditorType *type;
    Workshop *workshop;
    Selection *selection;

    uint64_t revision;
    EditorExit exit; // Where to go once the open question is answered.
    const Widget *focused;
    double looked_at_disk_seconds;
    ErrorText refusal; // Why the last edit was refused.
};

// Opens one of the names that `list` gives, or says why not.
bool editor_open(Editor *editor, const char *name);
// Refreshes the scene if the desk has changed.
void editor_catch_up(Editor *editor);

static inline Document *editor_document(const Editor *editor) {
    return editor->workshop->shown[editor->type->kind];
}

static inline Page *editor_page(const Editor *editor) {
    return &editor_document(editor)->page;
}

// Takes what was done to the page as one step of the history, or refuses it.
bool editor_commit(Editor *editor);
// Likewise, but as part of the drag or the typing that is going on.
bool editor_continue(Editor *editor);

// Shows why an edit was refused, else the first error, else the hint.
void editor_show_status(Editor *editor, const Errors *errors, const char *hint);
// Gives a field a key's value as the file has it, unless it is being typed in. `section` may be
// NULL.
void editor_fill_key(Editor *editor, const char *field, const IniSection *section, const char *key);
// Reports where something lies in the window, as a widget is reported.
void editor_describe_rect(const Editor *editor, const char *name, Rect rect, Buffer *out);

// `list` and `open` for the map and the waves, which are opened together.
void editor_list_maps(Editor *editor, Paths *names);
bool editor_open_map(Editor *editor, const char *name, Errors *errors);
