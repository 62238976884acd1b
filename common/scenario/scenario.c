// A scenario's file: its settings, its content and its script.
#include "common/scenario/scenario.h"

#include "common/base/keys.h"
#include "common/base/text.h"

typedef enum {
    PART_MAP,
    PART_WAVES,
    PART_PLAY,
    PART_UNITS,    // Under any other heading.
    PART_SETTINGS, // Above the first.
    PART_COUNT,
} PartKind;

static const char *const PART_HEADINGS[] = {"map", "waves", "play", NULL};

// Each line keeps its number, so that the content's readers name the right one.
typedef struct {
    Buffer text;
    int lines;
    bool present;
} Part;

typedef struct {
    ScenarioFiles files;
    int32_t seed;
    int32_t players;
} ScenarioSettings;

static const Key SETTING_KEYS[] = {
    {KEY_TEXT(ScenarioSettings, "pack", files.pack)},
    {KEY_TEXT(ScenarioSettings, "map", files.map)},
    {KEY_TEXT(ScenarioSettings, "waves", files.waves)},
    {KEY_NUMBER(ScenarioSettings, "seed", seed, 0, INT32_MAX)},
    {KEY_NUMBER(ScenarioSettings, "players", players, 0, SEATS_MAX)},
};

typedef struct {
    const char *name;
    Part parts[PART_COUNT];
    Errors *errors;
} ScenarioReading;

static Source source_of_part(const ScenarioReading *reading, PartKind kind) {
    return (Source){reading->name, buffer_bytes(&reading->parts[kind].text)};
}

static PartKind part_of_heading(char *line, Place place, Errors *errors) {
    Ini ini = {0};
    ini_read_line(&ini, line, place, errors);
    int index = ini.count > 0 && *ini.items[0].name == '\0'
                    ? choice_find(PART_HEADINGS, ini.items[0].kind)
                    : -1;
    ini_deinit(&ini);
    return index < 0 ? PART_UNITS : (PartKind)index;
}

static bool split_parts(ScenarioReading *reading, Source source) {
    Lines lines;
    if (!lines_open_within(&lines, source, SCENARIO_BYTES_MAX, reading->errors)) {
        return false;
    }
    size_t errors_before = reading->errors->count;
    PartKind kind = PART_SETTINGS;
    for (char *line; (line = lines_next(&lines));) {
        bool is_heading = line[strspn(line, " \t")] == '[';
        kind = is_heading ? part_of_heading(line, lines.place, reading->errors) : kind;
        Part *part = &reading->parts[kind];
        if (is_heading && kind != PART_UNITS && part->present) {
            errors_add(reading->errors, lines.place, "there is already a [%s] section",
                       PART_HEADINGS[kind]);
        }
        part->present = true;
        for (; part->lines < lines.place.line - 1; part->lines++) {
            ARRAY_PUSH(&part->text, '\n');
        }
        buffer_append(&part->text, bytes_of_text(is_heading && kind != PART_UNITS ? "" : line));
    }
    lines_close(&lines);
    if (reading->errors->count == errors_before && !reading->parts[PART_PLAY].present) {
        errors_add(reading->errors, (Place){source.name, 0}, "a scenario needs a [play] section");
    }
    return reading->errors->count == errors_before;
}

// A path may hold a '#', but not after a space.
static void cut_comment(char *value) {
    for (char *blank = value; (blank = strpbrk(blank, " \t")); blank++) {
        if (blank[1] == '#') {
            *blank = '\0';
            return;
        }
    }
}

static bool read_settings(const ScenarioReading *reading, ScenarioSettings *settings) {
    Ini ini = {0};
    bool ok = ini_read(&ini, source_of_part(reading, PART_SETTINGS), reading->errors);
    ARRAY_EACH (section, &ini) {
        ARRAY_EACH (entry, &section->entries) {
            cut_comment(entry->value);
        }
        ok &= keys_read(KEYS_OF(SETTING_KEYS), section, settings, reading->errors);
    }
    ini_deinit(&ini);
    return ok;
}

static Content *read_own_content(const ScenarioReading *reading, const ScenarioFiles *files) {
    if (*files->map || *files->waves || !reading->parts[PART_MAP].present ||
        !reading->parts[PART_WAVES].present) {
        errors_add(reading->errors, (Place){reading->name, 0},
                   "with no pack, a scenario holds its own [map] and [waves], and names no file");
        return NULL;
    }
    Source units = source_of_part(reading, PART_UNITS);
    return content_read((ContentSources){.units = &units,
                                         .units_count = 1,
                                         .waves = source_of_part(reading, PART_WAVES),
                                         .map = source_of_part(reading, PART_MAP)},
                        reading->errors);
}

static Source own_or(const ScenarioReading *reading, PartKind kind, const char *name,
                     const Buffer *text) {
    return reading->parts[kind].present ? source_of_part(reading, kind)
                                        : (Source){name, buffer_bytes(text)};
}

static Content *read_content(const ScenarioReading *reading, const ScenarioFiles *files,
                             ScenarioLoader *loader) {
    if (choice_find((const char *const[]){"none", NULL}, files->pack) == 0) {
        return read_own_content(reading, files);
    }
    Content *base = loader->load(loader, files, reading->errors);
    if (!base) {
        return NULL;
    }
    Source units[] = {{"the pack's units", buffer_bytes(&base->units_text)},
                      source_of_part(reading, PART_UNITS)};
    ContentSources sources = {
        .units = units,
        .units_count = COUNT_OF(units),
        .waves = own_or(reading, PART_WAVES, "the pack's waves", &base->waves_text),
        .map = own_or(reading, PART_MAP, "the pack's map", &base->map_text),
        .last_overrides = true,
    };
    Content *content = content_read(sources, reading->errors);
    content_release(base);
    return content;
}

static bool read_script(const ScenarioReading *reading, Scenario *scenario) {
    size_t errors_before = reading->errors->count;
    Lines lines;
    if (!lines_open_within(&lines, source_of_part(reading, PART_PLAY), SCENARIO_BYTES_MAX,
                           reading->errors)) {
        return false;
    }
    Phrases phrases = {.content = scenario->content, .errors = reading->errors};
    for (char *line;
         reading->errors->count - errors_before < ERRORS_KEPT_MAX && (line = lines_next(&lines));) {
        phrases.place = lines.place;
        script_read_line(&scenario->script, &phrases, line);
    }
    row_deinit(&phrases.row);
    lines_close(&lines);
    return reading->errors->count == errors_before &&
           script_check_end(&scenario->script, reading->name, reading->errors);
}

bool scenario_read(Scenario *scenario, Source source, ScenarioLoader *loader, Errors *errors) {
    *scenario = (Scenario){.name = source.name};
    ScenarioReading reading = {.name = source.name, .errors = errors};
    ScenarioSettings settings = {.players = 1};
    if (split_parts(&reading, source) && read_settings(&reading, &settings)) {
        scenario->content = read_content(&reading, &settings.files, loader);
    }
    scenario->seed = settings.seed;
    scenario->players = settings.players;
    bool ok = scenario->content && read_script(&reading, scenario);
    for (PartKind kind = 0; kind < PART_COUNT; kind++) {
        ARRAY_FREE(&reading.parts[kind].text);
    }
    if (!ok) {
        scenario_deinit(scenario);
    }
    return ok;
}

void scenario_deinit(Scenario *scenario) {
    content_release(scenario->content);
    script_deinit(&scenario->script);
    *scenario = (Scenario){0};
}
