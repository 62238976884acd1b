// Reading, sharing and searching content.
#include "common/base/text.h"
#include "common/content/reading.h"

static void write_texts(Content *content) {
    units_write(content, &content->units_text);
    waves_write(content, &content->waves_text);
    map_write(content, &content->map_text);

    // Each text opens with a line that the one before it cannot hold, so they need no separator.
    Buffer all = {0};
    buffer_append(&all, buffer_bytes(&content->units_text));
    buffer_append(&all, buffer_bytes(&content->waves_text));
    buffer_append(&all, buffer_bytes(&content->map_text));
    content->hash = hash_bytes(buffer_bytes(&all));
    ARRAY_FREE(&all);
}

Content *content_gather(ContentReader *reader, ContentSources sources) {
    Errors *errors = reader->errors;
    size_t errors_before = errors->count;
    Content *content = NEW(Content);
    content->references = 1;
    reader->content = content;
    reader->last_overrides = sources.last_overrides;
    units_read(reader, sources.units, sources.units_count);
    waves_read(reader, sources.waves);
    map_read(reader, sources.map);
    if (errors->count == errors_before) {
        write_texts(content);
    }
    // The limits on kinds and cells keep the other two texts below this.
    if (content->waves_text.count > TEXT_FILE_BYTES_MAX) {
        errors_add(errors, (Place){sources.waves.name, 0},
                   "with its header, the table is larger than %d bytes", TEXT_FILE_BYTES_MAX);
    }
    return content;
}

Content *content_read(ContentSources sources, Errors *errors) {
    size_t errors_before = errors->count;
    Content *content = content_gather(&(ContentReader){.errors = errors}, sources);
    if (errors->count > errors_before) {
        content_release(content);
        return NULL;
    }
    return content;
}

Content *content_read_texts(Bytes units, Bytes waves, Bytes map, Errors *errors) {
    Source units_source = {"units", units};
    return content_read((ContentSources){&units_source, 1, {"waves", waves}, {"map", map}, false},
                        errors);
}

bool content_has_texts(const Content *content, Bytes units, Bytes waves, Bytes map) {
    return bytes_equal(map, buffer_bytes(&content->map_text)) &&
           bytes_equal(waves, buffer_bytes(&content->waves_text)) &&
           bytes_equal(units, buffer_bytes(&content->units_text));
}

Content *contents_read_texts(Contents *known, Bytes units, Bytes waves, Bytes map, Errors *errors) {
    ARRAY_EACH (content, known) {
        if (content_has_texts(*content, units, waves, map)) {
            return content_retain(*content);
        }
    }
    Content *content = content_read_texts(units, waves, map, errors);
    if (content) {
        ARRAY_PUSH(known, content_retain(content));
    }
    return content;
}

void contents_deinit(Contents *contents) {
    ARRAY_EACH (content, contents) {
        content_release(*content);
    }
    ARRAY_FREE(contents);
}

Content *content_retain(Content *content) {
    content->references++;
    return content;
}

void content_release(Content *content) {
    if (!content || --content->references > 0) {
        return;
    }
    ARRAY_FREE(&content->difficulties);
    ARRAY_FREE(&content->enemies);
    ARRAY_FREE(&content->allies);
    ARRAY_FREE(&content->waves.columns);
    ARRAY_FREE(&content->waves.rows);
    ARRAY_FREE(&content->waves.counts);
    ARRAY_EACH (road, &content->map.roads) {
        ARRAY_FREE(&road->cells);
    }
    ARRAY_FREE(&content->map.roads);
    ARRAY_FREE(&content->map.allies);
    ARRAY_FREE(&content->map.tiles);
    ARRAY_FREE(&content->map.sites);
    ARRAY_FREE(&content->units_text);
    ARRAY_FREE(&content->waves_text);
    ARRAY_FREE(&content->map_text);
    free(content);
}

_Static_assert(offsetof(EnemyKind, id) == 0 && offsetof(AllyKind, id) == 0 &&
                   offsetof(Difficulty, id) == 0,
               "find_id takes records that start with their id");

static int32_t find_id(const char *records, size_t count, size_t record_size, const char *word) {
    char id[ID_BYTES];
    if (!TEXT_COPY(id, word)) {
        return -1;
    }
    text_to_id(id);
    for (size_t i = 0; i < count; i++) {
        if (text_equal(records + i * record_size, id)) {
            return (int32_t)i;
        }
    }
    return -1;
}

#define FIND_ID(array, word) \
    find_id((const char *)(array).items, (array).count, sizeof *(array).items, word)

int32_t content_find_enemy(const Content *content, const char *id) {
    return FIND_ID(content->enemies, id);
}

int32_t content_find_ally(const Content *content, const char *id) {
    return FIND_ID(content->allies, id);
}

int32_t content_find_difficulty(const Content *content, const char *id) {
    return FIND_ID(content->difficulties, id);
}
