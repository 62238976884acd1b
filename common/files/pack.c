// Finding a pack's files, in its own folder or else the shipped one, and reading them.
#include "common/files/pack.h"

#include "common/base/text.h"
#include "common/content/draft.h"
#include "common/files/folders.h"

static const char *const FIRST_FILES[] = {"rules.ini", "enemies.ini", "allies.ini"};

typedef struct {
    PackPaths paths;
    char *shipped;
    Paths unit_paths;
    Buffer *unit_bytes;
    Source *units;
    Errors *errors;
} PackLoader;

static size_t rank_of(const char *name) {
    size_t rank = 0;
    while (rank < COUNT_OF(FIRST_FILES) && !text_equal(FIRST_FILES[rank], name)) {
        rank++;
    }
    return rank;
}

static int compare_unit_paths(const void *a, const void *b) {
    const char *first = path_name(*(char *const *)a);
    const char *second = path_name(*(char *const *)b);
    int order = (int)rank_of(first) - (int)rank_of(second);
    return order != 0 ? order : strcmp(first, second);
}

static int compare_map_paths(const void *a, const void *b) {
    char *first = path_stem(*(char *const *)a);
    char *second = path_stem(*(char *const *)b);
    int order = strcmp(first, second);
    free(first);
    free(second);
    return order;
}

// The path of `name` in `folder`, or NULL if either is not there.
static char *find_in(const char *folder, const char *name) {
    if (!folder) {
        return NULL;
    }
    char *path = text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
    if (!file_exists(path)) {
        free(path);
        return NULL;
    }
    return path;
}

static bool list_units(PackLoader *loader) {
    const char *folder = loader->paths.folder;
    Paths *paths = &loader->unit_paths;
    Paths shipped = {0};
    bool ok = folder_list(loader->shipped, ".ini", &shipped, loader->errors) &&
              (!folder || folder_list(folder, ".ini", paths, loader->errors));
    ARRAY_EACH (path, &shipped) {
        char *replacement = find_in(folder, path_name(*path));
        if (!replacement) {
            ARRAY_PUSH(paths, text_format("%s", *path));
        }
        free(replacement);
    }
    paths_deinit(&shipped);
    if (paths->count > PACK_INI_FILES_MAX) {
        return errors_add(loader->errors, (Place){folder ? folder : loader->shipped, 0},
                          "a pack has at most %d INI files", PACK_INI_FILES_MAX);
    }
    if (paths->count > 0) {
        qsort(paths->items, paths->count, sizeof *paths->items, compare_unit_paths);
    }
    return ok;
}

static bool read_source(const char *path, Buffer *bytes, Source *source, Errors *errors) {
    bool ok = file_read(path, TEXT_FILE_BYTES_MAX, bytes, errors);
    *source = (Source){path, buffer_bytes(bytes)};
    return ok;
}

static bool read_units(PackLoader *loader) {
    loader->unit_bytes = NEW_ARRAY(Buffer, loader->unit_paths.count);
    loader->units = NEW_ARRAY(Source, loader->unit_paths.count);
    bool ok = true;
    for (size_t i = 0; i < loader->unit_paths.count; i++) {
        ok &= read_source(loader->unit_paths.items[i], &loader->unit_bytes[i], &loader->units[i],
                          loader->errors);
    }
    return ok;
}

// Leaves only the map whose id is `wanted`.
static bool choose_map(Paths *maps, const char *wanted, Errors *errors) {
    Buffer ids = {0};
    char *chosen = NULL;
    ARRAY_EACH (path, maps) {
        char *id = path_stem(*path);
        buffer_printf(&ids, "%s%s", ids.count > 0 ? ", " : "", id);
        if (!chosen && text_equal(id, wanted)) {
            chosen = text_format("%s", *path);
        }
        free(id);
    }
    paths_deinit(maps);
    if (chosen) {
        ARRAY_PUSH(maps, chosen);
    } else {
        errors_add(errors, (Place){wanted, 0}, "no such file, and the pack's maps are %s",
                   buffer_text(&ids));
    }
    ARRAY_FREE(&ids);
    return chosen != NULL;
}

static bool list_maps(const PackLoader *loader, Paths *maps) {
    const char *wanted = loader->paths.map;
    if (wanted && file_exists(wanted)) {
        ARRAY_PUSH(maps, text_format("%s", wanted));
        return true;
    }
    const char *folder = loader->paths.folder;
    if (folder && !folder_list(folder, ".map", maps, loader->errors)) {
        return false;
    }
    if (maps->count == 0) {
        folder = loader->shipped;
        folder_list(folder, ".map", maps, loader->errors);
    }
    if (maps->count == 0 || maps->count > PACK_MAPS_MAX) {
        return errors_add(loader->errors, (Place){folder, 0}, "%zu maps, and a pack has 1 to %d",
                          maps->count, PACK_MAPS_MAX);
    }
    qsort(maps->items, maps->count, sizeof *maps->items, compare_map_paths);
    return !wanted || choose_map(maps, wanted, loader->errors);
}

static char *find_waves(const PackLoader *loader, const char *map_path, const char *id) {
    if (loader->paths.waves) {
        return text_format("%s", loader->paths.waves);
    }
    char *beside = path_folder(map_path);
    char *name = text_format("%s.waves", id);
    // The pack's own tables come before any that was shipped.
    const char *places[][2] = {
        {text_equal(beside, loader->shipped) ? NULL : beside, name},
        {loader->paths.folder, name},
        {loader->paths.folder, "default.waves"},
        {beside, name},
    };
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(places); i++) {
        path = find_in(places[i][0], places[i][1]);
    }
    free(name);
    free(beside);
    return path ? path : text_format("%s/default.waves", loader->shipped);
}

// Maps share files, so each map's reading finds their errors again.
static void add_new_errors(Errors *errors, const Errors *found) {
    size_t earlier = errors->kept.count;
    size_t count_before = errors->count;
    ARRAY_EACH (error, &found->kept) {
        bool known = false;
        for (size_t i = 0; i < earlier && !known; i++) {
            const Error *other = &errors->kept.items[i];
            known = other->line == error->line && text_equal(other->file, error->file) &&
                    text_equal(other->message, error->message);
        }
        if (!known) {
            errors_add(errors, (Place){error->file, error->line}, "%s", error->message);
        }
    }
    if (errors->count > count_before) {
        errors->count += found->count - found->kept.count;
    }
}

static bool load_map(const PackLoader *loader, const char *path, Pack *pack) {
    char *id = path_stem(path);
    char *label = text_sanitise(bytes_of_text(id));
    char *waves_path = find_waves(loader, path, id);
    Errors errors = {0};
    PackMap map = {0};
    if (!label || !TEXT_COPY(map.id, label)) {
        errors_add(&errors, (Place){path, 0}, "a map's file name is UTF-8 of at most %d bytes",
                   LABEL_BYTES - 1);
    }
    Buffer waves_bytes = {0};
    Buffer map_bytes = {0};
    ContentSources sources = {.units = loader->units, .units_count = loader->unit_paths.count};
    bool readable = read_source(waves_path, &waves_bytes, &sources.waves, &errors);
    if (read_source(path, &map_bytes, &sources.map, &errors) && readable) {
        map.content = content_read(sources, &errors);
    }
    ARRAY_PUSH(pack, map);
    bool ok = errors.count == 0;
    add_new_errors(loader->errors, &errors);
    errors_deinit(&errors);
    ARRAY_FREE(&map_bytes);
    ARRAY_FREE(&waves_bytes);
    free(waves_path);
    free(label);
    free(id);
    return ok;
}

static void loader_deinit(PackLoader *loader) {
    for (size_t i = 0; loader->unit_bytes && i < loader->unit_paths.count; i++) {
        ARRAY_FREE(&loader->unit_bytes[i]);
    }
    free(loader->unit_bytes);
    free(loader->units);
    paths_deinit(&loader->unit_paths);
    free(loader->shipped);
}

static bool load_one(Pack *pack, PackPaths paths, Errors *errors) {
    *pack = (Pack){0};
    PackLoader loader = {.paths = paths, .shipped = folders_data("pack"), .errors = errors};
    Paths maps = {0};
    bool found = list_units(&loader) && read_units(&loader) && list_maps(&loader, &maps);
    bool ok = found;
    for (size_t i = 0; found && i < maps.count; i++) {
        ok &= load_map(&loader, maps.items[i], pack);
    }
    if (!ok) {
        pack_deinit(pack);
    }
    paths_deinit(&maps);
    loader_deinit(&loader);
    return ok;
}

static void append_maps(Pack *pack, const char *folder) {
    Pack other;
    Errors errors = {0};
    load_one(&other, (PackPaths){.folder = folder}, &errors);
    for (size_t i = 0; i < other.count && pack->count < PACK_MAPS_MAX; i++) {
        PackMap map = {.content = content_retain(other.items[i].content)};
        char *name = text_sanitise(bytes_of_text(path_name(folder)));
        char *id = text_format("%s/%s", name ? name : "", other.items[i].id);
        TEXT_COPY(map.id, id);
        ARRAY_PUSH(pack, map);
        free(id);
        free(name);
    }
    pack_deinit(&other);
    errors_deinit(&errors);
}

bool pack_load(Pack *pack, PackPaths paths, Errors *errors) {
    bool ok = load_one(pack, paths, errors);
    for (size_t i = 0; ok && paths.others && i < paths.others->count; i++) {
        append_maps(pack, paths.others->items[i]);
    }
    return ok;
}

void pack_read_draft(Draft *draft, const char *folder, Source map, Source waves) {
    PackLoader loader = {
        .paths.folder = folder, .shipped = folders_data("pack"), .errors = &draft->errors};
    size_t count = list_units(&loader) && read_units(&loader) ? loader.unit_paths.count : 0;
    draft_read(draft, (ContentSources){loader.units, count, waves, map, false});
    loader_deinit(&loader);
}

Hash pack_hash_units(const char *folder) {
    Errors errors = {0};
    PackLoader loader = {
        .paths.folder = folder, .shipped = folders_data("pack"), .errors = &errors};
    size_t count = list_units(&loader) && read_units(&loader) ? loader.unit_paths.count : 0;
    Hash hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash += hash_bytes(loader.units[i].bytes);
    }
    loader_deinit(&loader);
    errors_deinit(&errors);
    return hash;
}

void pack_deinit(Pack *pack) {
    ARRAY_EACH (map, pack) {
        content_release(map->content);
    }
    ARRAY_FREE(pack);
}
