// Journals for tests.
#include "tests/support/journals.h"

#include "tests/support/suite.h"

Replay journal_open(const Buffer *journal) {
    Replay replay;
    Errors errors = {0};
    replay_open(&replay, (Source){"match.bwr", buffer_bytes(journal)}, &errors);
    assert_no_errors(&errors);
    return replay;
}

Buffer journal_edit(const Buffer *journal, RecordEdit *edit) {
    Replay replay = journal_open(journal);
    Buffer copy = {0};
    replay_prefix_write(STORAGE_PLAIN, &copy);
    RecordCursor cursor = {.rest = buffer_bytes(&replay.records)};
    for (Record record; record_cursor_next(&cursor, &record);) {
        edit(&record);
        record_write(&record, &copy);
    }
    record_cursor_deinit(&cursor);
    replay_close(&replay);
    return copy;
}

void record_claim_other_rules(Record *record) {
    if (record->kind == RECORD_CHECKPOINT) {
        record->checkpoint.rules_version = RULES_VERSION + 1;
    }
}
