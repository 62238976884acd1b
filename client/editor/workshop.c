// Decides which file a document is read from, and which it is saved to.
#include "client/editor/workshop.h"

#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/files/pack.h"

enum {
    BLANK_WIDTH = 20,
    BLANK_HEIGHT = 12,
    FIRST_COUNT = 8,
};

static const char MAP_ENDING[] = ".map";
static const char DEFAULT_WAVES[] = "default.waves";

// Takes over `other`.
static bool is_same_folder(const char *path, char *other) {
    bool same = path_is_same(path, other);
    free(other);
    return same;
}

bool workshop_choose_pack(Workshop *workshop, const char *pack) {
    if (!pack || is_same_folder(pack, folders_data("pack"))) {
        pack = NULL;
    }
    free(workshop->pack_folder);
    if (pack && (strchr(pack, '/') || file_exists(pack))) {
        workshop->pack_folder = text_format("%s", pack);
        char *parent = path_folder(pack);
        bool elsewhere = !is_same_folder(parent, folders_own_data("packs"));
        free(parent);
        return elsewhere;
    }
    char *relative = text_format("packs/%s", pack ? pack : "mine");
    workshop->pack_folder = folders_own_data(relative);
    free(relative);
    return false;
}

void workshop_clear(Workshop *workshop) {
    draft_deinit(&workshop->draft);
    desk_deinit(&workshop->desk);
    *workshop = (Workshop){.pack_folder = workshop->pack_folder};
}

void workshop_deinit(Workshop *workshop) {
    workshop_clear(workshop);
    free(workshop->pack_folder);
    *workshop = (Workshop){0};
}

static const char *pack_folder(Workshop *workshop) {
    if (!workshop->pack_folder) {
        workshop_choose_pack(workshop, NULL);
    }
    return workshop->pack_folder;
}

// NULL until the pack is first saved.
static const char *saved_folder(Workshop *workshop) {
    return file_exists(pack_folder(workshop)) ? pack_folder(workshop) : NULL;
}

static void add_id(Paths *ids, const char *path) {
    char *id = path_stem(path);
    ARRAY_EACH (known, ids) {
        if (text_equal(*known, id)) {
            free(id);
            return;
        }
    }
    ARRAY_PUSH(ids, id);
}

static void add_ids(Paths *ids, const char *folder) {
    Paths paths = {0};
    Errors not_made_yet = {0};
    folder_list(folder, MAP_ENDING, &paths, &not_made_yet);
    ARRAY_EACH (path, &paths) {
        add_id(ids, *path);
    }
    errors_deinit(&not_made_yet);
    paths_deinit(&paths);
}

void workshop_list_maps(Workshop *workshop, Paths *ids) {
    add_ids(ids, pack_folder(workshop));
    ARRAY_EACH (document, &workshop->desk.documents) {
        if ((*document)->kind == DOCUMENT_MAP) {
            add_id(ids, (*document)->path);
        }
    }
    char *shipped = folders_data("pack");
    add_ids(ids, shipped);
    free(shipped);
}

// Says whether there is such a file. Takes over `relative`.
static bool read_shipped(char *relative, Buffer *text) {
    char *path = folders_data(relative);
    Errors missing = {0};
    bool found = file_read(path, TEXT_FILE_BYTES_MAX, text, &missing);
    errors_deinit(&missing);
    free(path);
    free(relative);
    return found;
}

// Takes over `path` and `original`.
static Document *open_document(Workshop *workshop, DocumentKind kind, char *path, Buffer *original,
                               Errors *errors) {
    Document *document = desk_open(&workshop->desk, kind, path, buffer_bytes(original), errors);
    ARRAY_FREE(original);
    free(path);
    return document;
}

static char *waves_path(const char *folder, const char *id) {
    char *own = text_format("%s/%s.waves", folder, id);
    char *shared = text_format("%s/%s", folder, DEFAULT_WAVES);
    bool shares = !file_exists(own) && file_exists(shared);
    free(shares ? own : shared);
    return shares ? shared : own;
}

static void write_blank_map(const char *id, Buffer *text) {
    buffer_printf(text, "name = %s\ntheme = meadow\n\n", id);
    for (int y = 0; y < BLANK_HEIGHT; y++) {
        buffer_printf(text, "%0*d\n", BLANK_WIDTH, 0);
    }
}

static void add_column(Buffer *header, Buffer *row, const char *title, int32_t value) {
    buffer_printf(header, "%s  ", title);
    buffer_printf(row, "%*d  ", (int)strlen(title), value);
}

// With the pack's own enemies, which need not be the shipped ones.
static void write_first_wave(const char *folder, Buffer *text) {
    Draft units = {0};
    Source nothing = {"", bytes_of_text("")};
    pack_read_draft(&units, folder, nothing, nothing);
    Buffer row = {0};
    add_column(text, &row, COLUMN_NAMES[COLUMN_NUMBER], 1);
    for (size_t kind = 0; kind < units.content->enemies.count; kind++) {
        add_column(text, &row, units.content->enemies.items[kind].id, kind == 0 ? FIRST_COUNT : 0);
    }
    const char *delay = COLUMN_NAMES[COLUMN_DELAY];
    buffer_printf(text, "%s\n%s%*d\n", delay, buffer_text(&row), (int)strlen(delay), MS_PER_SECOND);
    ARRAY_FREE(&row);
    draft_deinit(&units);
}

bool workshop_open_map(Workshop *workshop, const char *id, Errors *errors) {
    const char *folder = pack_folder(workshop);
    char *path = text_format("%s/%s%s", folder, id, MAP_ENDING);
    Buffer map_text = {0};
    Buffer waves_text = {0};
    bool is_new =
        !read_shipped(text_format("pack/%s%s", id, MAP_ENDING), &map_text) && !file_exists(path);
    if (is_new) {
        write_blank_map(id, &map_text);
        write_first_wave(saved_folder(workshop), &waves_text);
    } else if (!read_shipped(text_format("pack/%s.waves", id), &waves_text)) {
        read_shipped(text_format("pack/%s", DEFAULT_WAVES), &waves_text);
    }
    Document *map = open_document(workshop, DOCUMENT_MAP, path, &map_text, errors);
    Document *waves =
        open_document(workshop, DOCUMENT_WAVES, waves_path(folder, id), &waves_text, errors);
    if (map && waves) {
        map->partner = waves;
        waves->serves_many = text_equal(path_name(waves->path), DEFAULT_WAVES);
        workshop_show(workshop, map);
    }
    return map && waves;
}

bool workshop_open_data(Workshop *workshop, DocumentKind kind, const char *relative,
                        Errors *errors) {
    Buffer text = {0};
    read_shipped(text_format("%s", relative), &text);
    Document *document = open_document(workshop, kind, folders_own_data(relative), &text, errors);
    if (document) {
        workshop_show(workshop, document);
    }
    return document != NULL;
}

bool workshop_open_layout(Workshop *workshop, const char *name, Errors *errors) {
    char *relative = text_format("layouts/%s.ini", name);
    bool opened = workshop_open_data(workshop, DOCUMENT_LAYOUT, relative, errors);
    free(relative);
    return opened;
}

void workshop_show(Workshop *workshop, Document *document) {
    workshop->showings += workshop->shown[document->kind] != document;
    workshop->shown[document->kind] = document;
    if (document->partner) {
        document->partner->partner = document;
        workshop->shown[document->partner->kind] = document->partner;
    }
}

Draft *workshop_draft(Workshop *workshop) {
    if (!workshop->draft.content || workshop->draft_revision != workshop_revision(workshop)) {
        const Document *map = workshop->shown[DOCUMENT_MAP];
        const Document *waves = workshop->shown[DOCUMENT_WAVES];
        draft_deinit(&workshop->draft);
        workshop->units_hash = pack_hash_units(saved_folder(workshop));
        pack_read_draft(&workshop->draft, saved_folder(workshop), document_source(map),
                        document_source(waves));
        workshop->draft_revision = workshop_revision(workshop);
    }
    return &workshop->draft;
}

void workshop_refresh(Workshop *workshop, Document *document) {
    desk_refresh(&workshop->desk, document);
    if (document->partner) {
        desk_refresh(&workshop->desk, document->partner);
        workshop->showings += pack_hash_units(saved_folder(workshop)) != workshop->units_hash;
    }
}

void workshop_revert(Workshop *workshop, Document *document) {
    document_revert(document);
    workshop->showings++;
}

const char *document_relative(const Document *document) {
    const char *at = path_name(document->path) - 1;
    while (at[-1] != '/') {
        at--;
    }
    return at;
}
