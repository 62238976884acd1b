// Drives the game with Xvfb and xdotool, and watches its report.
#include "tests/support/game.h"

#include <signal.h>

#include "common/base/text.h"
#include "common/files/files.h"

static Program start_on_display(const TestGame *game, const char *const *first,
                                const char *const *second) {
    ARRAY(const char *) words = {0};
    for (; *first; first++) {
        ARRAY_PUSH(&words, *first);
    }
    for (; *second; second++) {
        ARRAY_PUSH(&words, *second);
    }
    ARRAY_PUSH(&words, NULL);
    setenv("DISPLAY", game->display_name, 1);
    Program program = program_start(words.items);
    ARRAY_FREE(&words);
    return program;
}

TestGame game_start(const char *size, const char *const *words) {
    char text[32];
    snprintf(text, sizeof text, "%sx24", size);
    TestGame game = {.display = program_start(WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                                    "-noreset", "-screen", "0", text))};
    WAIT_UNTIL(strchr(program_out(&game.display), '\n'));
    snprintf(game.display_name, sizeof game.display_name, ":%ld",
             strtol(program_out(&game.display), NULL, 10));
    snprintf(text, sizeof text, "report-%d", game.display.pid);
    game.report_path = scratch_file(text, "");
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 0);
    setenv("LANG", "C.UTF-8", 1);
    game.program =
        start_on_display(&game, words, WORDS("--size", size, "--report", game.report_path));
    return game;
}

void game_stop(TestGame *game, int status) {
    int actual = program_is_running(&game->program) ? program_stop(&game->program, SIGTERM)
                                                    : game->program.status;
    program_stop(&game->display, SIGTERM);
    cr_assert_eq(actual, status, "exit status %d:\n%s", actual, program_err(&game->program));
}

// What follows `start` and `then` at the start of a line, released with free(); or NULL.
static char *report_after(const TestGame *game, const char *start, const char *then) {
    Buffer report = {0};
    Errors errors = {0};
    buffer_printf(&report, "\n");
    file_read(game->report_path, TEXT_FILE_BYTES_MAX, &report, &errors);
    assert_no_errors(&errors);
    char *wanted = text_format("\n%s%s", start, then);
    const char *found = strstr(buffer_text(&report), wanted);
    char *rest = found ? text_format("%s", found + strlen(wanted)) : NULL;
    free(wanted);
    ARRAY_FREE(&report);
    return rest;
}

int game_number(const TestGame *game, const char *start) {
    char *rest = report_after(game, start, " ");
    int number = rest ? (int)strtol(rest, NULL, 10) : -1;
    free(rest);
    return number;
}

bool game_says(const TestGame *game, const char *line) {
    char *rest = report_after(game, line, "\n");
    bool found = rest != NULL;
    free(rest);
    return found;
}

void game_wait(TestGame *game, const char *line) {
    for (int polls = 0; !game_says(game, line); polls++) {
        cr_assert(polls < 9000 && program_is_running(&game->program), "never saw '%s' in:\n%s%s",
                  line, file_text(game->report_path), program_err(&game->program));
        pause_ms(10);
    }
}

void game_wait_scene(TestGame *game, const char *name) {
    char line[64];
    snprintf(line, sizeof line, "scene %s", name);
    game_wait(game, line);
    game_wait(game, "window steady");
}

static void run_tool(const TestGame *game, const char *tool, const char *const *words) {
    Program program = start_on_display(game, WORDS(tool), words);
    cr_assert_eq(program_wait(&program), 0, "%s", program_err(&program));
}

void game_do(const TestGame *game, const char *const *words) {
    run_tool(game, "xdotool", words);
}

void game_point(TestGame *game, const char *widget, double across, double down) {
    char *place;
    WAIT_UNTIL((place = report_after(game, widget, " at ")));
    double box[4];
    char *next = place;
    for (size_t i = 0; i < COUNT_OF(box); i++) {
        box[i] = strtod(next, &next);
    }
    free(place);
    // The window fills its display, so their coordinates agree.
    char x[16];
    char y[16];
    snprintf(x, sizeof x, "%.0f", box[0] + box[2] * across);
    snprintf(y, sizeof y, "%.0f", box[1] + box[3] * down);
    game_do(game, WORDS("mousemove", x, y));
}

void game_click(TestGame *game, const char *widget) {
    game_point(game, widget, 0.5, 0.5);
    game_do(game, WORDS("click", "1"));
}

void game_screenshot(TestGame *game, const char *path) {
    game_wait(game, "window sharp");
    run_tool(game, "import", WORDS("-window", "root", path));
}
