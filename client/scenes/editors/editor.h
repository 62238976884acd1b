// What every editor's scene has: the bar with its tabs, opening, undo and saving, the questions
// that keep work from being lost, and the status line. Its layout is editor_bar.ini.
#pragma once

#include "client/editor/workshop.h"
#include "client/scenes/scenes.h"
#include "common/base/ini.h"

#define EDITOR_BAR "editor_bar"

typedef struct Editor Editor;

typedef struct {
    DocumentKind kind;
    // The names that can be opened, the one to start with first.
    void (*list)(Editor *editor, Paths *names);
    bool (*open)(Editor *editor, const char *name, Errors *errors);
    // Whenever the text that is shown has changed.
    void (*refresh)(Editor *editor);
    // If not NULL, an edit is refused if this finds more errors after it than before.
    void (*check)(Source source, Errors *errors);
} EditorCalls;

typedef enum {
    EXIT_NOWHERE,
    EXIT_TO_TITLE,
    EXIT_TO_DESKTOP,
} EditorExit;

// The first member of each editor's own struct.
struct Editor {
    Scene scene;
    const EditorCalls *calls;
    Workshop *workshop;
    Selection *selection;

    uint64_t revision;
    EditorExit exit; // Where to go once the open question is answered.
    const Widget *focused;
    double looked_at_disk_seconds;
    ErrorText refusal; // Why the last edit was refused.
};

void editor_enter(Editor *editor, const EditorCalls *calls);
// Fails while the scene is on its way out.
bool editor_update(Editor *editor);
// Says whether the event was the bar's.
bool editor_event(Editor *editor, const Event *event);

// Whether the scene has caught up with the desk. It does not while it fades out.
bool editor_is_current(const Editor *editor);

// NULL only when editor_update fails.
static inline Document *editor_document(const Editor *editor) {
    return editor->workshop->shown[editor->calls->kind];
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
// Sets a field unless it is being typed in.
void editor_fill(Editor *editor, const char *field, const char *text);
// The same with a key's value as the file has it. `section` may be NULL.
void editor_fill_key(Editor *editor, const char *field, const IniSection *section, const char *key);
// Reports where something lies in the window, as a widget is reported.
void editor_describe_rect(const Editor *editor, const char *name, Rect rect, Buffer *out);

// EditorCalls for the map and the waves, which are opened together.
void editor_list_maps(Editor *editor, Paths *names);
bool editor_open_map(Editor *editor, const char *name, Errors *errors);
