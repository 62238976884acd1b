// Reading and editing the file of bans.
#include "server/io/ban_file.h"

#include "common/base/lines.h"
#include "common/base/text.h"
#include "common/files/files.h"
#include "server/io/origin.h"

typedef struct {
    char *path;
    Buffer text; // The lines that are kept.
    Bans bans;
    size_t removed;
} BanFile;

static bool is_named(const OriginName *origin, const char *note, const char *who) {
    OriginName named;
    return origin_parse(who, &named) ? text_equal(named.text, origin->text) : text_equal(who, note);
}

static void read_line(BanFile *file, const char *line, Place place, const char *removing,
                      Errors *errors) {
    char *copy = text_format("%s", line);
    char *hash = copy + strcspn(copy, "#");
    const char *note = text_trim(hash + (*hash == '#'));
    *hash = '\0';
    const char *address = text_trim(copy);
    OriginName origin;
    bool is_ban = origin_parse(address, &origin);
    if (!is_ban && *address) {
        errors_add(errors, place, "'%s' is not one IPv4 address or IPv6 /64", address);
    } else if (is_ban && removing && is_named(&origin, note, removing)) {
        file->removed++;
    } else {
        buffer_printf(&file->text, "%s\n", line);
        if (is_ban) {
            ARRAY_PUSH(&file->bans, origin);
        }
    }
    free(copy);
}

// `removing` may be NULL. Whatever it returns, finish follows.
static bool begin(BanFile *file, const State *state, const char *removing, Errors *errors) {
    *file = (BanFile){.path = text_format("%s/bans.txt", state->folder)};
    size_t errors_before = errors->count;
    Buffer bytes = {0};
    Lines lines;
    if (file_exists(file->path) && file_read(file->path, TEXT_FILE_BYTES_MAX, &bytes, errors) &&
        lines_open(&lines, (Source){file->path, buffer_bytes(&bytes)}, errors)) {
        for (const char *line; (line = lines_next(&lines));) {
            read_line(file, line, lines.place, removing, errors);
        }
        lines_close(&lines);
    }
    ARRAY_FREE(&bytes);
    bans_sort(&file->bans);
    return errors->count == errors_before;
}

static bool fits(const BanFile *file, Errors *errors) {
    return (file->bans.count <= BANS_MAX && file->text.count <= TEXT_FILE_BYTES_MAX) ||
           errors_add(errors, (Place){file->path, 0}, "the limit is %d bans in %d bytes", BANS_MAX,
                      TEXT_FILE_BYTES_MAX);
}

static bool save(const BanFile *file, Errors *errors) {
    return fits(file, errors) &&
           file_save(file->path, buffer_bytes(&file->text), FILE_PRIVATE, errors);
}

static bool finish(BanFile *file, bool ok, Bans *bans) {
    if (ok) {
        ARRAY_FREE(bans);
        *bans = file->bans;
    } else {
        ARRAY_FREE(&file->bans);
    }
    ARRAY_FREE(&file->text);
    free(file->path);
    return ok;
}

bool ban_file_load(const State *state, Bans *bans, Errors *errors) {
    BanFile file;
    bool ok = begin(&file, state, NULL, errors) && fits(&file, errors);
    return finish(&file, ok, bans);
}

bool ban_file_add(const State *state, const OriginName *origin, const char *note, Bans *bans,
                  Errors *errors) {
    BanFile file;
    bool ok = begin(&file, state, NULL, errors);
    if (ok && !bans_hold(&file.bans, origin)) {
        buffer_printf(&file.text, "%s%s%s\n", origin->text, *note ? " # " : "", note);
        ARRAY_PUSH(&file.bans, *origin);
        bans_sort(&file.bans);
        ok = save(&file, errors);
    }
    return finish(&file, ok, bans);
}

bool ban_file_remove(const State *state, const char *who, Bans *bans, Errors *errors) {
    BanFile file;
    bool ok =
        begin(&file, state, who, errors) &&
        (file.removed > 0 ? save(&file, errors)
                          : errors_add(errors, (Place){file.path, 0}, "no ban names '%s'", who));
    return finish(&file, ok, bans);
}
