// `breakwater-server check`: a pack's summary, for people and as JSON, or all that is wrong with
// it.
#include <fnmatch.h>
#include <inttypes.h>
#include <jansson.h>

#include "common/base/text.h"
#include "server/tools/check_art.h"
#include "server/tools/subcommands.h"

static int32_t road_cells(const Road *road) {
    return road->length / CELL;
}

static int64_t column_total(const Waves *waves, size_t column) {
    int64_t total = 0;
    for (int32_t row = 0; row < (int32_t)waves->rows.count; row++) {
        total += waves_counts(waves, row)[column];
    }
    return total;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void print_map(const PackMap *entry) {
    const Content *content = entry->content;
    const Map *map = &content->map;
    printf("%s: %d x %d, %zu building site%s, hash %s\n", entry->id, map->width, map->height,
           map->sites.count, plural(map->sites.count), hash_format(content->hash).text);
    ARRAY_EACH (road, &map->roads) {
        printf("  a road of %d cell%s from (%d, %d)\n", road_cells(road),
               plural((size_t)road_cells(road)), road->cells.items[0].x, road->cells.items[0].y);
    }
    const Waves *waves = &content->waves;
    printf("  %zu wave%s:", waves->rows.count, plural(waves->rows.count));
    for (size_t i = 0; i < waves->columns.count; i++) {
        printf("%s %" PRId64 " %s", i > 0 ? "," : "", column_total(waves, i),
               content->enemies.items[waves->columns.items[i]].id);
    }
    printf("\n");
}

static void print_pack(const Pack *pack) {
    ARRAY_EACH (map, pack) {
        print_map(map);
    }
    const Content *content = pack->items[0].content;
    size_t hired = 0;
    ARRAY_EACH (ally, &content->allies) {
        hired += ally->parent == NO_KIND;
    }
    printf("No errors. Enemies: %zu, allies: %zu, upgrades: %zu, difficulties: %zu.\n",
           content->enemies.count, hired, content->allies.count - hired,
           content->difficulties.count);
}

static json_t *map_json(const PackMap *entry) {
    const Content *content = entry->content;
    const Map *map = &content->map;
    json_t *roads = json_array();
    json_t *starts = json_array();
    ARRAY_EACH (road, &map->roads) {
        json_array_append_new(roads, json_integer(road_cells(road)));
        json_array_append_new(starts,
                              json_pack("[ii]", road->cells.items[0].x, road->cells.items[0].y));
    }
    return json_pack("{ss ss si si si so so si ss}", "id", entry->id, "name", map->name, "width",
                     map->width, "height", map->height, "sites", (int)map->sites.count, "roads",
                     roads, "starts", starts, "waves", (int)content->waves.rows.count, "hash",
                     hash_format(content->hash).text);
}

// Counts are in the order of the table's columns, which "enemies" names.
static json_t *waves_json(const Waves *waves) {
    json_t *list = json_array();
    ARRAY_EACH (wave, &waves->rows) {
        const int32_t *row = waves_counts(waves, (int32_t)(wave - waves->rows.items));
        json_t *counts = json_array();
        for (size_t i = 0; i < waves->columns.count; i++) {
            json_array_append_new(counts, json_integer(row[i]));
        }
        json_array_append_new(list, json_pack("{so si si si}", "counts", counts, "delay_ms",
                                              wave->delay_ms, "health", wave->health_percent,
                                              "bosses", wave->bosses));
    }
    return list;
}

static void print_json(const Pack *pack) {
    const Content *content = pack->items[0].content;
    json_t *enemies = json_array();
    ARRAY_EACH (kind, &content->waves.columns) {
        json_array_append_new(enemies, json_string(content->enemies.items[*kind].id));
    }
    json_t *maps = json_array();
    ARRAY_EACH (map, pack) {
        json_array_append_new(maps, map_json(map));
    }
    json_t *summary = json_pack("{ss so so sO so}", "hash", hash_format(content->hash).text,
                                "enemies", enemies, "waves", waves_json(&content->waves), "map",
                                json_array_get(maps, 0), "maps", maps);
    json_dumpf(summary, stdout, 0);
    printf("\n");
    json_decref(summary);
}

static bool is_read(const Pack *pack, const char *name) {
    char *id = path_stem(name);
    bool has_map = text_equal(id, "default");
    ARRAY_EACH (map, pack) {
        has_map |= text_equal(map->id, id);
    }
    free(id);
    return text_ends_with(name, ".ini") || text_ends_with(name, ".map") ||
           (has_map && text_ends_with(name, ".waves"));
}

// The target of a link is read under the link's name.
static bool is_linked_to(const Pack *pack, const Paths *paths, const char *path) {
    bool found = false;
    ARRAY_EACH (other, paths) {
        found = found || (is_read(pack, path_name(*other)) && path_is_same(*other, path));
    }
    return found;
}

// A misnamed file is no error, but the shipped one plays in its place.
static void warn_of_unread(const Pack *pack, const char *folder, Errors *warnings) {
    Paths paths = {0};
    folder_list(folder, "", &paths, warnings);
    ARRAY_EACH (path, &paths) {
        const char *name = path_name(*path);
        if (fnmatch("*.@(ini|map|waves|csv|tsv)?(.txt)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0 &&
            !is_read(pack, name) && !is_linked_to(pack, &paths, *path)) {
            errors_add(
                warnings, (Place){*path, 0},
                "warning: only NAME.ini, ID.map, a map's ID.waves and default.waves are read");
        }
    }
    paths_deinit(&paths);
}

static ExitStatus check(PackPaths paths, bool json) {
    Pack pack;
    Errors errors = {0};
    bool ok = pack_load(&pack, paths, &errors);
    ok &= check_art(paths, &errors);
    if (ok) {
        (json ? print_json : print_pack)(&pack);
    }
    if (ok && paths.folder && !paths.map && !paths.waves) {
        warn_of_unread(&pack, paths.folder, &errors);
    }
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    pack_deinit(&pack);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}

typedef struct {
    PackPaths pack;
    bool json;
} CheckOptions;

ExitStatus check_subcommand(Arguments arguments) {
    static const Option OPTIONS[] = {CONTENT_OPTIONS(CheckOptions, pack),
                                     JSON_OPTION(CheckOptions)};
    static const Usage USAGE = {
        .program = "breakwater-server check",
        .summary = "Reads a pack, and says what is in it or all that is wrong with it.",
        .example = "breakwater-server check --map harbour.map --waves harbour.waves",
        USAGE_OPTIONS(OPTIONS),
    };
    CheckOptions options = {0};
    ExitStatus status;
    return options_read(&USAGE, arguments, &options, NULL, &status)
               ? check(options.pack, options.json)
               : status;
}
