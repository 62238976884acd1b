// Lays the user's copies of layouts, sprites and language files over the shipped ones, and follows
// both folders while the game runs. A pack's files are never reloaded.
#pragma once

#include "client/platform/watcher.h"
#include "client/ui/ui.h"

typedef struct {
    Watcher watcher;
    char *shipped, *own;
} Reloader;

// `ui` holds what was shipped. A broken copy is reported, and left out.
void reloader_open(Reloader *reloader, Ui *ui, const char *shipped, const char *own,
                   Errors *errors);
// Takes in what was saved since, and says whether a text file was among it. A broken file is
// reported, and its last good version stays.
bool reloader_poll(Reloader *reloader, Ui *ui, Errors *errors);
void reloader_close(Reloader *reloader);
