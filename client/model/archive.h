// What the game keeps on this machine, as scenes see it: memos and replays. The platform implements
// it, and polls it each frame.
#pragma once

#include "client/model/memo.h"
#include "common/replay/replay.h"

enum {
    PATH_BYTES = 4096
};

typedef struct {
    char text[PATH_BYTES];
} PathText;

// Owned strings.
typedef ARRAY(char *) ReplayPaths;

// A replay that is being opened on another thread. Nothing else may be read until it is `done`.
typedef struct {
    bool done;
    Errors errors; // If there are none, the rest is filled in.
    Replay replay;
    View ending;
    uint64_t date; // In seconds since 1970: when it was played or, failing that, written.
} Reading;

typedef struct Archive Archive;

typedef struct {
    // Replaces `memos` with those of that kind, the last saved first. It leaves out damaged ones,
    // and tickets that another window holds.
    void (*list)(Archive *archive, MemoKind kind, Memos *memos);
    // Fills in the memo that has the same id, if there is one.
    bool (*find)(Memo *memo);
    // In one step, and for the owner's eyes only.
    bool (*save)(const Memo *memo, Errors *errors);
    void (*forget)(const Memo *memo);
    // Lets go of the last ticket, and keeps this one from other windows until the process ends,
    // however it does. Takes NULL. Fails if another window holds it.
    bool (*hold)(Archive *archive, const Memo *ticket);

    // Solo and downloaded ones, the newest first.
    ReplayPaths (*list_replays)(void);
    // Where that match's replay is, or belongs.
    PathText (*replay_path)(const Ticket *ticket);
    bool (*save_replay)(const char *path, Bytes bytes, Errors *errors);
    bool (*delete_replay)(const char *path, Errors *errors);
    Reading *(*read_replay)(Archive *archive, const char *path);
    // Done or not, without waiting. Takes NULL too.
    void (*release_reading)(Reading *reading);

    // One of the shipped maps, with a reference for the caller; NULL if the pack is broken.
    Content *(*shipped_map)(uint32_t pick);
} ArchiveCalls;

struct Archive {
    const ArchiveCalls *calls;
};
