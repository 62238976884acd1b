// A Store in memory that knows what has been synced, and that can fill up, or die in mid-write.
#pragma once

#include "common/base/random.h"
#include "server/core/store.h"

enum {
    // The longest that a sync, or the making of a replay, takes.
    VIRTUAL_CHORE_MS_MAX = 400
};

typedef ARRAY(Buffer) VirtualCopies;

// The files of one match. An empty one does not exist.
typedef struct {
    MatchId id;
    Buffer journal;
    Buffer keys;
    Buffer replay;
    Buffer set_aside;
    // The journals that were preserved on SHELF_DAMAGED, and on SHELF_REPLAYS.
    VirtualCopies damaged;
    VirtualCopies parts;

    size_t synced_bytes;
    Buffer synced_keys;
    // When each chore will be done, or 0.
    uint64_t sync_ms;
    uint64_t archive_ms;
} VirtualFiles;

typedef struct {
    Store store;
    Random random;
    uint64_t now_ms;
    ARRAY(VirtualFiles *) matches; // Oldest first.
    size_t bytes_read;
    bool full;
    bool unreadable;
    int32_t writes_to_live; // If not 0, the server is killed within that write from now.
    bool dead;              // The server has been killed: nothing that it does has any effect.
} VirtualDisk;

void virtual_disk_init(VirtualDisk *disk, uint64_t seed);
void virtual_disk_deinit(VirtualDisk *disk);

// Makes them if there are none.
VirtualFiles *virtual_disk_files(VirtualDisk *disk, const char *match);
// The replay, or else the journal.
Bytes virtual_files_recording(const VirtualFiles *files);

// Does the chores that are due by `until_ms`. It stops at each archiving and returns its match, and
// returns NULL at the end.
const MatchId *virtual_disk_work(VirtualDisk *disk, uint64_t until_ms);
void virtual_disk_forget_chores(VirtualDisk *disk);
// Of what was not synced, keeps all, some or none, perhaps with zeros after it or a hole in it.
void virtual_disk_cut_power(VirtualDisk *disk);
