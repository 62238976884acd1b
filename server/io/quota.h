// The cap on the state folder. The folder is measured again and again, off the loop, so that what
// the operator adds or deletes by hand counts too.
#pragma once

#include "server/io/disk.h"

enum {
    // Pruning keeps the folder below this share of the cap, so that no room has to be refused.
    PRUNE_PERCENT = 90
};

typedef struct {
    uint64_t cap_bytes; // 0 for none.
    bool prune;
} QuotaRule;

typedef struct {
    uv_work_t work;
    QuotaRule rule;
    uint64_t bytes;
    uint64_t files;
    uint64_t pruned;
    Errors errors;
} StorageSurvey;

typedef struct {
    Disk *disk;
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
