// The game: reads the command line, opens the window and runs the scenes.
#include "client/editor/workshop.h"
#include "client/platform/app.h"
#include "client/platform/home_archive.h"
#include "client/scenes/scenes.h"
#include "common/base/number.h"
#include "common/base/options.h"
#include "common/base/text.h"
#include "common/files/process.h"

enum {
    WINDOW_SIDE_MAX = 8192
};

typedef struct {
    AppOptions app;
    const char *address;
    const char *replay;
    bool tls;
    Join join;
    bool spectate;
    bool edit, edit_ui;
    const char *edited; // The pack or the layout, if one was named.
    char size[24];
} GameOptions;

static const Option OPTIONS[] = {
    {{OPTION_STRING(GameOptions, "connect", address)},
     "HOST[:PORT]",
     "go straight to a room on that server"},
    {{KEY_TEXT(GameOptions, "room", join.room)},
     "NAME",
     "the room to open or join (the fullest lobby with a free seat)"},
    {{KEY_TEXT(GameOptions, "name", join.name)},
     "NAME",
     "your name there (the one in the settings)"},
    {{KEY_FLAG(GameOptions, "spectate", spectate)}, NULL, "only watch that room"},
    {{KEY_FLAG(GameOptions, "tls", tls)}, NULL, "use TLS on loopback too"},
    {{OPTION_STRING(GameOptions, "replay", replay)}, "FILE", "watch that replay"},
    {{OPTION_STRING(GameOptions, "pack", app.pack.folder)}, "DIR", "the pack for playing alone"},
    {{KEY_FLAG(GameOptions, "edit", edit)},
     NULL,
     "edit the maps and waves of PACK, a folder or a name (mine)"},
    {{KEY_FLAG(GameOptions, "edit-ui", edit_ui)}, NULL, "edit the screen LAYOUT (title)"},
    {{KEY_TEXT(GameOptions, "size", size)}, "WIDTHxHEIGHT", "the window's size, from 800x600"},
    {{OPTION_STRING(GameOptions, "report", app.report_path)},
     "FILE",
     "keep a description of the screen in FILE"},
};

static const Usage USAGE = {
    .program = "breakwater",
    .operands = "[PACK | LAYOUT]",
    .summary = "Plays Breakwater. A server's password is taken from BREAKWATER_PASSWORD.",
    .example = "breakwater --connect localhost --room harbour --name Ann",
    USAGE_OPTIONS(OPTIONS),
};

static bool read_side(const char *text, int least, int *side) {
    int64_t number = 0;
    bool valid = text && number_parse(text, 0, &number);
    *side = clamp32(number, least, WINDOW_SIDE_MAX);
    return valid && *side == number;
}

static bool read_size(char *text, AppOptions *options) {
    const char *width = strsep(&text, "xX");
    return read_side(width, WINDOW_WIDTH_MIN, &options->width) &&
           read_side(text, WINDOW_HEIGHT_MIN, &options->height);
}

static bool go_to_room(Stage *stage, GameOptions *options) {
    const char *password = getenv("BREAKWATER_PASSWORD");
    ServerName server = {0};
    TEXT_COPY(server.address, *options->address ? options->address : "localhost");
    journey_aim(stage, server);
    TEXT_COPY(stage->journey.password, password ? password : "");
    Join *join = &options->join;
    join->intent = options->spectate ? JOIN_SPECTATE : *join->room ? JOIN_OPEN : JOIN_QUICK;
    return journey_join(stage, *join);
}

// So that a bad file is named on the terminal, before any window opens.
static bool is_replay(const char *path, Errors *errors) {
    Replay replay = {0};
    bool opened = replay_file_open(&replay, path, errors);
    replay_close(&replay);
    return opened;
}

// Fails if there is no such layout.
static bool go_to_editor(App *app, const GameOptions *options) {
    Stage *stage = &app->stage;
    const char *pack =
        options->edit && options->edited ? options->edited : options->app.pack.folder;
    bool is_played_anyway = pack == options->app.pack.folder;
    if (workshop_choose_pack(stage->workshop, pack) && !is_played_anyway) {
        uplink_offer_pack(stage->connection, pack);
    }
    if (options->edit || options->edit_ui) {
        stage->after_loading = options->edit ? "map_editor" : "layout_editor";
    }
    if (options->edit_ui && options->edited) {
        if (!ui_layout(&app->ui, options->edited)) {
            return false;
        }
        workshop_open_layout(stage->workshop, options->edited, &stage->loading.errors);
    }
    return true;
}

static ExitStatus play(GameOptions *options) {
    Errors errors = {0};
    options->app.first_scene = options->replay ? "replay" : "title";
    bool valid = !options->replay || is_replay(options->replay, &errors);
    App *app = valid ? app_open(options->app, SCENES, &errors) : NULL;
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    if (!app) {
        return EXIT_BAD_INPUT;
    }
    app->stage.journey.always_tls = options->tls;
    TEXT_COPY(app->stage.journey.replay.text, options->replay ? options->replay : "");
    if (!go_to_editor(app, options)) {
        app_close(app);
        return usage_fail(&USAGE, "--edit-ui: there is no layout '%s'", options->edited);
    }
    ExitStatus status = !options->address || go_to_room(&app->stage, options)
                            ? app_run(app)
                            : usage_fail(&USAGE, "--connect: %s", app->stage.connection->failure);
    app_close(app);
    return status;
}

// What is wrong with this choice of options, or NULL.
static const char *misuse_of(const GameOptions *options) {
    if (options->edit + options->edit_ui + !!options->address + !!options->replay > 1) {
        return "choose one of --edit, --edit-ui, --connect and --replay";
    }
    if (options->spectate && !*options->join.room) {
        return "--spectate needs --room";
    }
    return *options->join.room && !options->address ? "--room needs --connect" : NULL;
}

int main(int count, char **words) {
    process_prepare();
    GameOptions options = {.size = "1280x720"};
    ExitStatus status = EXIT_DONE;
    Arguments operands = {0};
    if (!options_read(&USAGE, (Arguments){words + 1, (size_t)count - 1}, &options, &operands,
                      &status)) {
        return (int)status;
    }
    if (operands.count > (options.edit || options.edit_ui ? 1 : 0)) {
        return (int)usage_fail(&USAGE, "unexpected '%s'", operands.words[operands.count - 1]);
    }
    options.edited = operands.count > 0 ? operands.words[0] : NULL;
    if (!read_size(options.size, &options.app)) {
        return (int)usage_fail(&USAGE, "--size: expected WIDTHxHEIGHT, from 800x600 to 8192x8192");
    }
    const char *misuse = misuse_of(&options);
    return (int)(misuse ? usage_fail(&USAGE, "%s", misuse) : play(&options));
}
