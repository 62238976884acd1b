// Tells which files have been saved or removed in some folders, and the folders within them.
#pragma once

#include "common/files/files.h"

typedef struct {
    int descriptor;
    char *path;
    size_t root_length; // Of the part of its path that reports leave out.
} WatchedFolder;

typedef struct {
    int descriptor;
    ARRAY(WatchedFolder) folders;
} Watcher;

// If the system has no watches left, nothing is ever reported.
void watcher_init(Watcher *watcher);
void watcher_deinit(Watcher *watcher);

// Starts to watch the folder, and appends the files that are in it now, relative to it.
void watcher_add(Watcher *watcher, const char *folder, Paths *found);
// Appends what has changed since the last call, once each, relative to its folder. Never blocks.
void watcher_poll(Watcher *watcher, Paths *changed);
