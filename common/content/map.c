// A map from its grid and entries, and back to text.
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/content/map_text.h"
#include "common/content/reading.h"
#include "common/content/row.h"

static const Key MAP_KEYS[] = {
    {KEY_TEXT(Map, "name", name)},
    {KEY_TEXT(Map, "about", about)},
    {KEY_TEXT(Map, "theme", theme)},
    {KEY_PERCENT(Map, "health", health_percent, 1, 10000)},
    {KEY_CUSTOM("ally")},
};

static const Map DEFAULT_MAP = {.health_percent = PERCENT};

static const char TILE_DIGITS[] = {
    [TILE_WALL] = DIGIT_WALL, [TILE_SITE] = DIGIT_SITE, [TILE_HOUSE] = DIGIT_HOUSE};

static void lay_tiles(Map *map, Grid grid) {
    map->width = grid.width;
    map->height = grid.height;
    for (int32_t i = 0; i < grid.width * grid.height; i++) {
        const char *found = memchr(TILE_DIGITS, grid.digits[i], sizeof TILE_DIGITS);
        Tile tile = found ? (Tile)(found - TILE_DIGITS) : TILE_ROAD;
        ARRAY_PUSH(&map->tiles, tile);
        if (tile == TILE_SITE) {
            ARRAY_PUSH(&map->sites, (Cell){i % grid.width, i / grid.width});
        }
    }
}

static void trace_roads(Map *map, const MapText *text, const char *file, Errors *errors) {
    bool has_house = strchr(text->grid.digits, DIGIT_HOUSE) != NULL;
    if (!has_house) {
        errors_add(errors, (Place){file, 0}, "the map has no house: mark its cells with 4");
    }
    if (!strpbrk(text->grid.digits, ROAD_DIGITS)) {
        errors_add(errors, (Place){file, 0}, "the map has no road: mark its cells with 1");
    }
    RoadFaults faults = {0};
    for (const char *digit = ROAD_DIGITS; *digit; digit++) {
        Road road = {0};
        if (road_trace(text->grid, *digit, &road, &faults)) {
            ARRAY_PUSH(&map->roads, road);
        }
    }
    ARRAY_EACH (fault, &faults) {
        if (has_house || fault->kind != ROAD_NEVER_ARRIVES) {
            char *message = road_fault_text(*fault);
            errors_add(errors, (Place){file, text->lines[fault->cell.y]}, "%s", message);
            free(message);
        }
    }
    ARRAY_FREE(&faults);
}

static bool parse_coordinate(const Word *word, int32_t *coordinate) {
    int64_t value = 0;
    bool ok = number_parse(word->text, 0, &value);
    *coordinate = clamp32(value, INT32_MIN, INT32_MAX);
    return ok;
}

// The last two words are the cell, and the others the id.
static bool parse_ally(const IniEntry *entry, Buffer *id, Cell *cell, Errors *errors) {
    TableRow row = {0};
    bool ok = row_split(&row, entry->value, entry->place, errors) && row.words.count > 2 &&
              parse_coordinate(&row.words.items[row.words.count - 2], &cell->x) &&
              parse_coordinate(&row.words.items[row.words.count - 1], &cell->y);
    for (size_t i = 0; ok && i < row.words.count - 2; i++) {
        buffer_printf(id, "%s%s", i > 0 ? " " : "", row.words.items[i].text);
    }
    row_deinit(&row);
    return ok || errors_add(errors, entry->place, "ally: '%s' is not 'ID X Y'", entry->value);
}

// `taken` has the line that filled each cell, or 0.
static void place_ally(const ContentReader *reader, const char *id, Cell cell, Place place,
                       int *taken) {
    Map *map = &reader->content->map;
    int32_t kind = content_find_ally(reader->content, id);
    if (kind < 0 && !reader->kinds_missing) {
        errors_add(reader->errors, place, "ally: there is no ally or upgrade '%s'", id);
    }
    if (map->height == 0) {
        return;
    }
    if (map_tile(map, cell) != TILE_SITE) {
        errors_add(reader->errors, place, "ally: (%d, %d) is not a building site", cell.x, cell.y);
        return;
    }
    int *line = &taken[cell.y * map->width + cell.x];
    if (*line > 0) {
        errors_add(reader->errors, place, "ally: (%d, %d) is already taken on line %d", cell.x,
                   cell.y, *line);
        return;
    }
    *line = place.line;
    ARRAY_PUSH(&map->allies, (StartingAlly){kind, cell});
}

static void read_entries(const ContentReader *reader, IniSection *section) {
    Map *map = &reader->content->map;
    section_read(KEYS_OF(MAP_KEYS), section, map, reader->errors);
    int *taken = NEW_ARRAY(int, map->tiles.count);
    ARRAY_EACH (entry, &section->entries) {
        Buffer id = {0};
        Cell cell = {0};
        if (text_equal(entry->key, "ally") && parse_ally(entry, &id, &cell, reader->errors)) {
            place_ally(reader, buffer_text(&id), cell, entry->place, taken);
        }
        ARRAY_FREE(&id);
    }
    free(taken);
}

void map_read(ContentReader *reader, Source source) {
    Map *map = &reader->content->map;
    *map = DEFAULT_MAP;
    MapText text = {0};
    map_text_read(&text, source, KEYS_OF(MAP_KEYS), reader->errors);
    if (text.grid.height > 0) {
        lay_tiles(map, text.grid);
        trace_roads(map, &text, source.name, reader->errors);
    }
    ARRAY_EACH (section, &text.entries) {
        read_entries(reader, section);
    }
    if (reader->map_text) {
        *reader->map_text = text;
    } else {
        map_text_deinit(&text);
    }
}

void map_write(const Content *content, Buffer *out) {
    const Map *map = &content->map;
    keys_write(KEYS_OF(MAP_KEYS), map, &DEFAULT_MAP, out);
    ARRAY_EACH (ally, &map->allies) {
        buffer_printf(out, "ally=%s %d %d\n", content->allies.items[ally->kind].id, ally->cell.x,
                      ally->cell.y);
    }
    char *digits = NEW_ARRAY(char, map->tiles.count);
    for (size_t i = 0; i < map->tiles.count; i++) {
        digits[i] = TILE_DIGITS[map->tiles.items[i]];
    }
    ARRAY_EACH (road, &map->roads) {
        for (size_t i = 0; i + 1 < road->cells.count; i++) {
            Cell cell = road->cells.items[i];
            digits[cell.y * map->width + cell.x] = ROAD_DIGITS[road - map->roads.items];
        }
    }
    for (int32_t y = 0; y < map->height; y++) {
        buffer_printf(out, "%.*s\n", map->width, &digits[y * map->width]);
    }
    free(digits);
}
