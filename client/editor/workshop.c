// Decides which file a document is read from, and which it is saved to.
#include "client/editor/workshop.h"

#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/files/pack.h"

enum {
    BLANK_WIDTH = 20,
    BLANK_HEIGHT = 12,
};

static const char MAP_ENDING[] = ".map";

static bool is_same_folder(const char *path, char *other) {
    char *real = realpath(path, NULL);
    char *other_real = realpath(other, NULL);
    bool same = real && other_real && text_equal(real, other_real);
    free(other_real);
    free(real);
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

static void add_id(Paths *ids, const char *path) {
    const char *name = path_name(path);
    char *id = text_format("%.*s", (int)(strlen(name) - strlen(MAP_ENDING)), name);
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
    char *shared = text_format("%s/default.waves", folder);
    bool shares = !file_exists(own) && file_exists(shared);
    free(shares ? own : shared);
    return shares ? shared : own;
}

bool workshop_open_map(Workshop *workshop, const char *id, Errors *errors) {
    const char *folder = pack_folder(workshop);
    char *path = text_format("%s/%s%s", folder, id, MAP_ENDING);
    Buffer map_text = {0};
    Buffer waves_text = {0};
    bool is_new =
        !read_shipped(text_format("pack/%s%s", id, MAP_ENDING), &map_text) && !file_exists(path);
    if (is_new) {
        buffer_printf(&map_text, "name = %s\ntheme = meadow\n\n", id);
        for (int y = 0; y < BLANK_HEIGHT; y++) {
            buffer_printf(&map_text, "%0*d\n", BLANK_WIDTH, 0);
        }
        buffer_printf(&waves_text,
                      "wave  goblin  gold_goblin  ogre  golem  dragon  delay  bosses\n"
                      "   1       8            0     0      0       0   1000       0\n");
    } else if (!read_shipped(text_format("pack/%s.waves", id), &waves_text)) {
        read_shipped(text_format("pack/default.waves"), &waves_text);
    }
    Document *map = open_document(workshop, DOCUMENT_MAP, path, &map_text, errors);
    Document *waves =
        open_document(workshop, DOCUMENT_WAVES, waves_path(folder, id), &waves_text, errors);
    if (map && waves) {
        map->partner = waves;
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
        const char *folder = pack_folder(workshop);
        const Document *map = workshop->shown[DOCUMENT_MAP];
        const Document *waves = workshop->shown[DOCUMENT_WAVES];
        draft_deinit(&workshop->draft);
        pack_read_draft(&workshop->draft, file_exists(folder) ? folder : NULL, document_source(map),
                        document_source(waves));
        workshop->draft_revision = workshop_revision(workshop);
    }
    return &workshop->draft;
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
