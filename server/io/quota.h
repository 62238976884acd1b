// The cap on the state folder. The folder is measured again and again, off the loop, so that what
// the operator adds or deletes by hand counts too. As it nears the cap, space is won back.
#pragma once

#include "server/io/disk.h"

typedef struct {
    uint64_t cap_bytes; // 0 for none.
    bool prune;         // Without it, no match or replay is deleted.
} QuotaRule;

typedef enum {
    SAVING_TRIM_JOURNAL,
    SAVING_DELETE_JOURNAL,
    SAVING_DELETE_REPLAY,
    SAVING_COUNT,
} Saving;

typedef struct {
    uv_work_t work;
    Disk *disk;
    QuotaRule rule;
    uint64_t bytes;
    uint64_t files;
    MatchIds saved_on[SAVING_COUNT];
    Errors errors;
} StorageSurvey;

typedef struct {
    QuotaRule rule; // May be changed at any time.
    uint64_t used_bytes;
    uint64_t replays_pruned;
    uint64_t due_ms; // UINT64_MAX while `survey` is with another thread.
    StorageSurvey survey;
} Quota;

// Measures the folder before it returns. The quota must outlive the loop's run.
void quota_start(Quota *quota, Disk *disk, QuotaRule rule);
// Call it every second or so.
void quota_tend(Quota *quota);
