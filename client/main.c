// The game: reads the command line, opens the window and runs the scenes.
#include <getopt.h>

#include "client/platform/app.h"
#include "client/scenes/scenes.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/files/process.h"

enum {
    WINDOW_SIDE_MAX = 8192
};

static const char USAGE[] = "Usage: breakwater [OPTION]...\n"
                            "  --size WIDTHxHEIGHT  the window's size, from 800x600\n"
                            "  --report FILE        keep a description of the screen in FILE\n"
                            "  --help, --version\n";

static const struct option OPTIONS[] = {
    {"size", required_argument, NULL, 's'},
    {"report", required_argument, NULL, 'r'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {0},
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

static ExitStatus refuse_usage(void) {
    fputs(USAGE, stderr);
    return EXIT_BAD_USAGE;
}

static ExitStatus play(AppOptions options) {
    Errors errors = {0};
    App *app = app_open(options, SCENES, &errors);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    if (!app) {
        return EXIT_BAD_INPUT;
    }
    ExitStatus status = app_run(app);
    app_close(app);
    return status;
}

int main(int count, char **arguments) {
    process_prepare();
    AppOptions options = {.width = 1280, .height = 720, .first_scene = "title"};
    for (int option; (option = getopt_long(count, arguments, "h", OPTIONS, NULL)) != -1;) {
        switch (option) {
        case 's':
            if (!read_size(optarg, &options)) {
                return refuse_usage();
            }
            break;
        case 'r':
            options.report_path = optarg;
            break;
        case 'h':
            fputs(USAGE, stdout);
            return EXIT_DONE;
        case 'v':
            puts("breakwater " BREAKWATER_VERSION);
            return EXIT_DONE;
        default:
            return refuse_usage();
        }
    }
    return (int)(optind < count ? refuse_usage() : play(options));
}
