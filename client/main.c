// The game: reads the command line, opens the window and runs the scenes.
#include "client/platform/app.h"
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
    Destination destination;
    Join join;
    bool spectate;
    char size[24];
} GameOptions;

static const Option OPTIONS[] = {
    {{OPTION_STRING(GameOptions, "connect", destination.address)},
     "HOST[:PORT]",
     "go straight to a room on that server"},
    {{KEY_TEXT(GameOptions, "room", join.room)},
     "NAME",
     "the room to open or join (the fullest lobby with a free seat)"},
    {{KEY_TEXT(GameOptions, "name", join.name)}, "NAME", "your name (the one in the settings)"},
    {{KEY_FLAG(GameOptions, "spectate", spectate)}, NULL, "only watch that room"},
    {{KEY_FLAG(GameOptions, "tls", destination.tls)}, NULL, "use TLS on loopback too"},
    {{OPTION_STRING(GameOptions, "pack", app.pack.folder)}, "DIR", "the pack for playing alone"},
    {{KEY_TEXT(GameOptions, "size", size)}, "WIDTHxHEIGHT", "the window's size, from 800x600"},
    {{OPTION_STRING(GameOptions, "report", app.report_path)},
     "FILE",
     "keep a description of the screen in FILE"},
};

static const Usage USAGE = {
    .program = "breakwater",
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

static bool go_to_room(App *app, GameOptions *options) {
    Connection *connection = app->stage.connection;
    options->destination.password = getenv("BREAKWATER_PASSWORD");
    if (!connection->calls->open(connection, &options->destination)) {
        return false;
    }
    Join *join = &options->join;
    join->intent = options->spectate ? JOIN_SPECTATE : *join->room ? JOIN_OPEN : JOIN_QUICK;
    join->token = connection->calls->draw_token();
    if (!*join->name) {
        const char *saved = app->ui.settings.name;
        TEXT_COPY(join->name, *saved ? saved : ui_text(&app->ui, "match.nameless"));
    }
    viewer_join(connection->viewer, join);
    app->stage.after_loading = "match";
    return true;
}

static ExitStatus play(GameOptions *options) {
    Errors errors = {0};
    App *app = app_open(options->app, SCENES, &errors);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    if (!app) {
        return EXIT_BAD_INPUT;
    }
    ExitStatus status = !options->destination.address || go_to_room(app, options)
                            ? app_run(app)
                            : usage_fail(&USAGE, "--connect: %s", app->stage.connection->failure);
    app_close(app);
    return status;
}

int main(int count, char **words) {
    process_prepare();
    GameOptions options = {.app.first_scene = "title", .size = "1280x720"};
    ExitStatus status = EXIT_DONE;
    if (!options_read(&USAGE, (Arguments){words + 1, (size_t)count - 1}, &options, NULL, &status)) {
        return (int)status;
    }
    if (!read_size(options.size, &options.app)) {
        return (int)usage_fail(&USAGE, "--size: expected WIDTHxHEIGHT, from 800x600");
    }
    if (options.spectate && !*options.join.room) {
        return (int)usage_fail(&USAGE, "--spectate needs --room");
    }
    if (*options.join.room && !options.destination.address) {
        return (int)usage_fail(&USAGE, "--room needs --connect");
    }
    return (int)play(&options);
}
