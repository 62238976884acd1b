// Opening journals, and making altered copies of them.
#pragma once

#include "common/replay/replay.h"

// Fails the test if it does not open.
Replay journal_open(const Buffer *journal);

typedef void RecordEdit(Record *record);

// A copy with sound checksums, in which each record has been through `edit`. The caller frees it.
Buffer journal_edit(const Buffer *journal, RecordEdit *edit);
// An edit: the match was recorded under the next version of the rules.
void record_claim_other_rules(Record *record);
