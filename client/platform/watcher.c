// Watches folders with inotify, which tells when a writer has finished: no half-saved file is read.
#include "client/platform/watcher.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"

enum {
    DEPTH_MAX = 4, // Deeper than the data goes; it ends a loop of links.
    EVENT_BYTES = 4096,
};

void watcher_init(Watcher *watcher) {
    *watcher = (Watcher){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

void watcher_deinit(Watcher *watcher) {
    ARRAY_EACH (folder, &watcher->folders) {
        free(folder->path);
    }
    ARRAY_FREE(&watcher->folders);
    close(watcher->descriptor);
}

static void report(Paths *paths, const char *relative) {
    ARRAY_EACH (known, paths) {
        if (text_equal(*known, relative)) {
            return;
        }
    }
    ARRAY_PUSH(paths, text_format("%s", relative));
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by DEPTH_MAX.
static void visit(Watcher *watcher, const char *path, size_t root_length, int depth, Paths *found) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (strlen(path) > root_length) {
            report(found, path + root_length + 1);
        }
        return;
    }
    uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_CREATE;
    ARRAY_PUSH(&watcher->folders,
               (WatchedFolder){inotify_add_watch(watcher->descriptor, path, events),
                               text_format("%s", path), root_length});
    Paths entries = {0};
    Errors unreadable = {0};
    if (depth < DEPTH_MAX) {
        folder_list(path, "", &entries, &unreadable);
    }
    ARRAY_EACH (entry, &entries) {
        visit(watcher, *entry, root_length, depth + 1, found);
    }
    errors_deinit(&unreadable);
    paths_deinit(&entries);
}

void watcher_add(Watcher *watcher, const char *folder, Paths *found) {
    visit(watcher, folder, strlen(folder), 0, found);
}

static void hear(Watcher *watcher, const struct inotify_event *event, Paths *changed) {
    bool is_still_empty = (event->mask & IN_CREATE) && !(event->mask & IN_ISDIR);
    if (event->len == 0 || event->name[0] == '.' || is_still_empty) {
        return;
    }
    // The last, as a folder that was moved is listed again under its new name.
    for (size_t i = watcher->folders.count; i-- > 0;) {
        WatchedFolder folder = watcher->folders.items[i];
        if (folder.descriptor == event->wd) {
            char *path = text_format("%s/%s", folder.path, event->name);
            visit(watcher, path, folder.root_length, 0, changed);
            free(path);
            return;
        }
    }
}

void watcher_poll(Watcher *watcher, Paths *changed) {
    alignas(struct inotify_event) char bytes[EVENT_BYTES];
    for (ssize_t size; (size = read(watcher->descriptor, bytes, sizeof bytes)) > 0;) {
        for (const char *at = bytes; at < bytes + size;) {
            const struct inotify_event *event = (const void *)at;
            hear(watcher, event, changed);
            at += sizeof *event + event->len;
        }
    }
}
