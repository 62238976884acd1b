// Opening a replay.
#include "common/replay/replay.h"

#include "common/base/text.h"
#include "common/replay/compress.h"

typedef struct {
    Replay *replay;
    Place place;
    Errors *errors;
    Contents *known;
    size_t end_offset; // 0 until the end has been read.
} Scan;

static bool take_header(Scan *scan, const Record *record) {
    Replay *replay = scan->replay;
    Errors inner = {0};
    replay->content = contents_read_texts(scan->known, record->header.units, record->header.waves,
                                          record->header.map, &inner);
    ARRAY_EACH (error, &inner.kept) {
        errors_add(scan->errors, scan->place, "its content is wrong: %s:%d: %s", error->file,
                   error->line, error->message);
    }
    errors_deinit(&inner);
    replay->seed = record->header.seed;
    replay->label.created = record->header.label.created;
    char *room = text_sanitise(bytes_of_text(record->header.label.room));
    TEXT_COPY(replay->label.room, room ? room : "");
    free(room);
    return replay->content != NULL;
}

// Only the match's row is read here; the rest is checked when it is played.
static bool take_checkpoint(Replay *replay, const Record *record, size_t offset) {
    View view = {0};
    Change change;
    bool ok = true;
    for (WordSpan rest = record->checkpoint.world.view;
         ok && changes_next(&rest, &change) && change.table == TABLE_MATCH;) {
        ok = view_apply_change(&view, replay->content, &change);
    }
    if (!ok || view.tick != record->tick) {
        return false;
    }
    ARRAY_PUSH(&replay->marks,
               (Mark){record->tick, view.match.wave, record->checkpoint.rules_version, offset});
    replay->hash = checkpoint_hash(record->checkpoint.world);
    return true;
}

static bool take_record(Scan *scan, const Record *record, size_t offset) {
    Replay *replay = scan->replay;
    if (scan->end_offset > 0 || record->tick < replay->ticks ||
        (record->kind == RECORD_HEADER) != (offset == 0) ||
        (offset > 0 && replay->marks.count == 0 && record->kind != RECORD_CHECKPOINT)) {
        return false;
    }
    if ((record->kind == RECORD_HEADER && !take_header(scan, record)) ||
        (record->kind == RECORD_CHECKPOINT && !take_checkpoint(replay, record, offset))) {
        return false;
    }
    replay->ticks = record->tick;
    scan->end_offset = record->kind == RECORD_END ? offset : 0;
    if (record->kind == RECORD_PROGRESS) {
        replay->hash = record->progress.hash;
    }
    return true;
}

// Leaves only the whole records.
static ReadResult scan_records(Scan *scan) {
    Buffer *records = &scan->replay->records;
    Bytes rest = buffer_bytes(records);
    Decoder decoder = {0};
    ReadResult result;
    size_t offset;
    do {
        Record record;
        offset = records->count - rest.size;
        result = record_read(&rest, &decoder, &record);
        if (result == READ_WHOLE && !take_record(scan, &record, offset)) {
            result = READ_DAMAGED;
        }
    } while (result == READ_WHOLE);
    records->count = offset;
    ARRAY_FREE(&decoder);
    return result;
}

static bool load(Scan *scan, Bytes stored, Storage storage) {
    Replay *replay = scan->replay;
    ExpandResult expanded = EXPAND_WHOLE;
    size_t used = 0;
    if (storage == STORAGE_PLAIN) {
        buffer_append(&replay->records, stored);
    } else {
        expanded = replay_expand(stored, &replay->records, &used);
    }
    if (expanded == EXPAND_TOO_LARGE) {
        return errors_add(scan->errors, scan->place, "it expands to more than %d bytes",
                          REPLAY_EXPANDED_BYTES_MAX);
    }
    ReadResult read = scan_records(scan);
    if (read == READ_DAMAGED) {
        return errors_add(scan->errors, scan->place,
                          "damaged after tick %d, in the record at %sbyte %zu", replay->ticks,
                          storage == STORAGE_PLAIN ? "" : "expanded ",
                          REPLAY_PREFIX_BYTES + replay->records.count);
    }
    if (expanded == EXPAND_DAMAGED) {
        return errors_add(scan->errors, scan->place, "damaged after tick %d, near byte %zu",
                          replay->ticks, REPLAY_PREFIX_BYTES + used);
    }
    replay->complete = scan->end_offset > 0 && read == READ_NOTHING && expanded == EXPAND_WHOLE;
    return replay->marks.count > 0 ||
           errors_add(scan->errors, scan->place, "it is cut short before the match begins");
}

bool replay_salvage(Replay *replay, Source file, Contents *known, Errors *errors) {
    *replay = (Replay){0};
    Storage storage = STORAGE_PLAIN;
    Scan scan = {replay, {file.name, 0}, errors, known, 0};
    if (replay_prefix_read(file, &storage, errors)) {
        load(&scan, bytes_from(file.bytes, REPLAY_PREFIX_BYTES), storage);
    }
    if (replay->marks.count == 0) {
        replay_close(replay);
        return false;
    }
    // Or nothing could be added to its records.
    if (storage == STORAGE_PLAIN && scan.end_offset > 0 && !replay->complete) {
        replay->records.count = scan.end_offset;
    }
    return true;
}

bool replay_open_among(Replay *replay, Source file, Contents *known, Errors *errors) {
    size_t errors_before = errors->count;
    if (!replay_salvage(replay, file, known, errors)) {
        return false;
    }
    bool whole = errors->count == errors_before;
    if (!whole) {
        replay_close(replay);
    }
    return whole;
}

bool replay_open(Replay *replay, Source file, Errors *errors) {
    Contents none = {0};
    bool opened = replay_open_among(replay, file, &none, errors);
    contents_deinit(&none);
    return opened;
}

void replay_close(Replay *replay) {
    content_release(replay->content);
    ARRAY_FREE(&replay->records);
    ARRAY_FREE(&replay->marks);
    *replay = (Replay){0};
}

bool journal_is_unborn(Bytes bytes) {
    Bytes rest =
        bytes_from(bytes, bytes.size < REPLAY_PREFIX_BYTES ? bytes.size : REPLAY_PREFIX_BYTES);
    Decoder decoder = {0};
    Record record;
    ReadResult result = record_read(&rest, &decoder, &record);
    if (result == READ_WHOLE) {
        result = record_read(&rest, &decoder, &record);
    }
    ARRAY_FREE(&decoder);
    return result == READ_NOTHING || result == READ_TORN;
}

const Mark *replay_mark_at(const Replay *replay, int32_t tick) {
    const Mark *mark = &replay->marks.items[replay->marks.count - 1];
    while (mark > replay->marks.items && mark->tick > tick) {
        mark--;
    }
    return mark;
}

RecordCursor replay_cursor(const Replay *replay, const Mark *from) {
    return (RecordCursor){.rest = bytes_from(buffer_bytes(&replay->records), from->offset)};
}

bool record_cursor_next(RecordCursor *cursor, Record *record) {
    return record_read(&cursor->rest, &cursor->decoder, record) == READ_WHOLE;
}

void record_cursor_deinit(RecordCursor *cursor) {
    ARRAY_FREE(&cursor->decoder);
}
