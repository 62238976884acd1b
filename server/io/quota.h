// The cap on the state folder. The folder is measured again and again, off the loop, so that what
// the operator adds or deletes by hand counts too.
#pragma once

#include "server/io/disk.h"

typedef struct {
    uint64_t cap_bytes; // 0 for none.
    bool prune;         // Without it, nothing is deleted.
} QuotaRule;

// What will be missed least comes first.
typedef enum {
    PRUNING_JOURNALS, // Only those that have been abandoned.
    PRUNING_REPLAYS,
    PRUNING_COUNT,
} Pruning;

typedef struct {
    uv_work_t work;
    Disk *disk;
    QuotaRule rule;
    uint64_t bytes;
    uint64_t files;
    MatchIds pruned[PRUNING_COUNT];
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
