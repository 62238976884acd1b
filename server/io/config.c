// The table of settings. A row is a key of the file and, with dashes for underscores, a flag.
#include "server/io/config.h"

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/folders.h"

enum {
    MANY = 1000000,
    DAY_MS = 24 * 3600 * MS_PER_SECOND,
    FLAG_BYTES = 32,
};

typedef enum {
    ORDINARY = 0,
    FIXED = 1 << 0,   // A change needs a restart.
    PATH = 1 << 1,    // In the file, it is relative to the file.
    OR_ID = 1 << 2,   // A path only if it has a dot or a slash.
    ADDRESS = 1 << 3, // HOST:PORT
    SECRET = 1 << 4,  // Never a flag, as anyone can read a process's arguments.
} SettingTraits;

typedef struct {
    Option option;
    SettingTraits traits;
} Setting;

#define A_TEXT(key, member) \
    { KEY_TEXT(Config, key, member) }
#define A_FLAG(key, member) \
    { KEY_FLAG(Config, key, member) }
#define A_CHOICE(key, member, names) \
    { KEY_CHOICE(Config, key, member, names) }
#define A_NUMBER(key, member, least, most) {KEY_NUMBER(Config, key, member, least, most)}, "N"
#define A_TIME(key, member, least_ms) \
    {KEY_NUMBER(Config, key, member, least_ms, DAY_MS), .decimals = 3}, "SECONDS"

static const Setting SETTINGS[] = {
    {{A_TEXT("listen", listen), "HOST:PORT", "no host is every address; port 0 picks a free one"},
     FIXED | ADDRESS},
    {{A_TEXT("state", state), "DIR", "where matches are kept"}, FIXED | PATH},
    {{A_TEXT("metrics", metrics), "HOST:PORT", "serve /metrics and /healthz"}, FIXED | ADDRESS},
    {{A_TEXT("password", lobby.password), NULL, NULL}, SECRET},
    {{A_FLAG("tls", tls), NULL, "refuse plain connections from loopback too"}, FIXED},
    {{A_TEXT("certificate", certificate), "FILE", "a PEM chain, in place of the server's own"},
     FIXED | PATH},
    {{A_TEXT("key", key), "FILE", "its key, if that is in another file"}, FIXED | PATH},

    {{A_TEXT("pack", pack), "DIR", "a pack, laid over the shipped one"}, PATH},
    {{A_TEXT("map", map), "FILE", "a map's file, or its id in the pack"}, PATH | OR_ID},
    {{A_TEXT("waves", waves), "FILE", "a table of waves"}, PATH},
    {{A_NUMBER("max_speed", lobby.max_speed, 1, SPEED_MAX),
      "the fastest that a match may be played"},
     ORDINARY},
    {{A_NUMBER("snapshot_rate", lobby.snapshot_rate, 0, TICKS_PER_SECOND),
      "writes a second to every viewer"},
     FIXED},

    {{A_NUMBER("max_storage", storage_mib, 0, INT32_MAX), "MiB of matches to keep; 0 for no cap"},
     ORDINARY},
    {{A_FLAG("prune", prune), NULL, "delete the oldest matches to stay below that"}, ORDINARY},

    {{A_CHOICE("log_level", log.level, LOG_LEVEL_NAMES), "LEVEL", "info, warning or error"},
     ORDINARY},
    {{A_CHOICE("log_format", log.format, LOG_FORMAT_NAMES), "FORMAT", "text or json"}, ORDINARY},
    {{A_NUMBER("log_rate", log.lines_per_second, 0, MANY),
      "lines a second at each level; 0 for no limit"},
     ORDINARY},

    {{A_NUMBER("max_connections", lobby.connections_max, 1, MANY), "in all"}, ORDINARY},
    {{A_NUMBER("max_rooms", lobby.rooms_max, 1, MANY), "in memory"}, ORDINARY},
    {{A_NUMBER("max_spectators", lobby.spectators_max, 0, MANY), "in one room"}, ORDINARY},
    {{A_NUMBER("address_connections", lobby.address_connections_max, 1, MANY),
      "connections from one address"},
     ORDINARY},
    {{A_NUMBER("address_rooms", lobby.address_rooms_max, 1, MANY), "rooms opened from one address"},
     ORDINARY},
    {{A_FLAG("limit_loopback", lobby.limit_loopback), NULL,
      "hold loopback to the limits of an address"},
     ORDINARY},
    {{A_NUMBER("command_rate", lobby.commands_per_second, 1, 1000), "a player's commands a second"},
     ORDINARY},
    {{A_NUMBER("chat_rate", lobby.chats_per_second, 1, 1000), "a player's chat and pings a second"},
     ORDINARY},

    {{A_TIME("hello_timeout", lobby.hello_ms, 100), "from connecting to the hello"}, ORDINARY},
    {{A_TIME("silence_timeout", lobby.silence_ms, 2000), "the longest between frames"}, ORDINARY},
    {{A_TIME("lag_timeout", lobby.lag_ms, 2000), "a viewer this far behind is skipped"}, ORDINARY},
    {{A_TIME("seat_timeout", lobby.seat_hold_ms, 0), "a seat waits for its player in a match"},
     ORDINARY},
    {{A_TIME("lobby_timeout", lobby.grace_ms, 0), "likewise in the lobby"}, ORDINARY},
    {{A_TIME("sleep_timeout", lobby.sleep_ms, 0), "an empty room then leaves memory"}, ORDINARY},
};

static const Setting *const SETTINGS_END = SETTINGS + COUNT_OF(SETTINGS);

static void set_defaults(Config *config) {
    *config = (Config){
        .listen = ":7420",
        .storage_mib = 2048,
        .log.lines_per_second = 100,
        .lobby = LOBBY_DEFAULTS,
    };
    char *state = folders_state("server");
    TEXT_COPY(config->state, state);
    free(state);
}

static char *member_of(Config *config, const Setting *row) {
    return (char *)config + row->option.key.offset;
}

static bool is_bad_address(Config *config, const Setting *row) {
    const char *text = member_of(config, row);
    return row->traits & ADDRESS && (*text || text == config->listen) &&
           !address_parse(text, &(Address){0});
}

static bool read_flags(Config *config, Arguments flags, ExitStatus *status) {
    Option options[COUNT_OF(SETTINGS) + 1] = {
        {{OPTION_STRING(Config, "config", file)},
         "FILE",
         "an INI file of these settings, which flags override"}};
    char names[COUNT_OF(options)][FLAG_BYTES];
    Usage usage = {
        .program = "breakwater-server serve",
        .summary = "Runs a dedicated server. Its password can be set only in the file.",
        .example = "breakwater-server serve --listen 127.0.0.1:7420 --state ./state",
        .options = options,
        .option_count = 1,
    };
    for (const Setting *row = SETTINGS; row < SETTINGS_END; row++) {
        if (!(row->traits & SECRET)) {
            char *name = names[usage.option_count];
            text_copy(name, FLAG_BYTES, row->option.key.name);
            for (char *gap = name; (gap = strchr(gap, '_'));) {
                *gap = '-';
            }
            options[usage.option_count] = row->option;
            options[usage.option_count++].key.name = name;
        }
    }
    if (!options_read(&usage, flags, config, NULL, status)) {
        return false;
    }
    for (const Setting *row = SETTINGS; row < SETTINGS_END; row++) {
        if (is_bad_address(config, row)) {
            *status = usage_fail(&usage, "--%s: '%s' is not HOST:PORT", row->option.key.name,
                                 member_of(config, row));
            return false;
        }
    }
    return true;
}

bool config_check_flags(Arguments flags, ExitStatus *status) {
    Config config;
    set_defaults(&config);
    return read_flags(&config, flags, status);
}

// A line that is wrong is never quoted, since it may hold the password.
static void read_line(Ini *ini, char *line, Place place, Errors *errors) {
    line = text_trim(line);
    size_t word = strlen("password");
    bool secret = strncasecmp(line, "password", word) == 0;
    Errors quoting = {0};
    if (secret && !strchr("=:", line[word + strspn(line + word, " \t")])) {
        errors_add(errors, place, "this is not 'password = ...'");
    } else if (secret && (strstr(line, " ;") || strstr(line, "\t;"))) {
        errors_add(errors, place, "' ;' starts a comment, which would cut the password short");
    } else if (!ini_read_line(ini, line, place, &quoting)) {
        errors_add(errors, place, "this is not 'key = value' within %d bytes, or a # comment",
                   INI_LINE_BYTES_MAX);
    }
    errors_deinit(&quoting);
}

// Released with free().
static char *resolve(const char *relative, const char *file) {
    char home[PATH_MAX];
    if (strncmp(relative, "~/", 2) == 0 && uv_os_homedir(home, &(size_t){sizeof home}) == 0) {
        return text_format("%s%s", home, relative + 1);
    }
    char *folder = path_folder(file);
    char *path = text_format("%s/%s", folder, relative);
    free(folder);
    return path;
}

static void settle_value(Config *config, const Setting *row, Place place, Errors *errors) {
    const Key *key = &row->option.key;
    char *value = member_of(config, row);
    if (is_bad_address(config, row)) {
        errors_add(errors, place, "%s: '%s' is not HOST:PORT", key->name, value);
    } else if (row->traits & PATH && *value && *value != '/' &&
               (!(row->traits & OR_ID) || strpbrk(value, "./"))) {
        char *path = resolve(value, config->file);
        if (!text_copy(value, key->size, path)) {
            errors_add(errors, place, "%s: the path is too long", key->name);
        }
        free(path);
    }
}

static void read_entries(Config *config, const Ini *ini, Errors *errors) {
    IniSection all = {0};
    ARRAY_EACH (section, ini) {
        if (*section->name || (*section->kind && !text_equal(section->kind, "server"))) {
            errors_add(errors, section->place, "the only heading is [server]");
        }
        ARRAY_EACH (entry, &section->entries) {
            ARRAY_PUSH(&all.entries, *entry);
        }
    }
    Key keys[COUNT_OF(SETTINGS)];
    for (const Setting *row = SETTINGS; row < SETTINGS_END; row++) {
        keys[row - SETTINGS] = row->option.key;
    }
    keys_read(KEYS_OF(keys), &all, config, errors);
    for (const Setting *row = SETTINGS; row < SETTINGS_END; row++) {
        const IniEntry *entry = ini_find(&all, row->option.key.name);
        if (entry) {
            settle_value(config, row, entry->place, errors);
        }
    }
    ARRAY_FREE(&all.entries);
}

static void read_file(Config *config, Errors *errors) {
    Buffer bytes = {0};
    Lines lines;
    if (file_read(config->file, TEXT_FILE_BYTES_MAX, &bytes, errors) &&
        lines_open(&lines, (Source){config->file, buffer_bytes(&bytes)}, errors)) {
        Ini ini = {0};
        for (char *line; (line = lines_next(&lines));) {
            read_line(&ini, line, lines.place, errors);
        }
        read_entries(config, &ini, errors);
        ini_deinit(&ini);
        lines_close(&lines);
    }
    ARRAY_FREE(&bytes);
}

bool config_load(Config *config, Arguments flags, Errors *errors) {
    size_t errors_before = errors->count;
    ExitStatus status;
    set_defaults(config);
    read_flags(config, flags, &status);
    if (config->file) {
        read_file(config, errors);
    }
    return errors->count == errors_before && read_flags(config, flags, &status);
}

static const char *if_set(const char *text) {
    return *text ? text : NULL;
}

ServerOptions config_server_options(const Config *config) {
    ServerOptions options = {
        .tls = {true, config->tls, if_set(config->certificate), if_set(config->key)},
        .state_folder = config->state,
        .pack = {if_set(config->pack), if_set(config->map), if_set(config->waves), NULL},
        .lobby = config->lobby,
        .log = config->log,
    };
    address_parse(config->listen, &options.listen);
    return options;
}

void config_keep_fixed(Config *fresh, const Config *running, Buffer *names) {
    for (const Setting *row = SETTINGS; row < SETTINGS_END; row++) {
        const Key *key = &row->option.key;
        Buffer change = {0};
        keys_write((Keys){key, 1}, fresh, running, &change);
        if (row->traits & FIXED && change.count > 0) {
            buffer_printf(names, "%s%s", names->count > 0 ? ", " : "", key->name);
            memcpy(member_of(fresh, row), (const char *)running + key->offset, key->size);
        }
        ARRAY_FREE(&change);
    }
}
