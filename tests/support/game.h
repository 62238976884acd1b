// The real game in a real window, worked by mouse and keyboard. Each has a display of its own.
#pragma once

#include "tests/support/program.h"

typedef struct {
    Program display, program;
    char display_name[16];
    const char *report_path;
} TestGame;

// `size` is like "800x600", and `words` is the command line. Does not wait for any scene.
TestGame game_start(const char *size, const char *const *words);
// Closes it, and fails the test unless it exits with `status`.
void game_stop(TestGame *game, int status);

// Whether the report (see docs/client.md) has this whole line.
bool game_says(const TestGame *game, const char *line);
// The number that follows `start` on a line, as in "timeline value"; -1 if there is none.
int game_number(const TestGame *game, const char *start);
void game_wait(TestGame *game, const char *line);
// Until that scene has faded in.
void game_wait_scene(TestGame *game, const char *name);

// `across` and `down` run from 0 to 1 over the widget.
void game_point(TestGame *game, const char *widget, double across, double down);
void game_click(TestGame *game, const char *widget);
// Runs xdotool, as in game_do(&game, WORDS("key", "Tab", "Return")).
void game_do(const TestGame *game, const char *const *words);
// Saves the display as an image, once its art is sharp.
void game_screenshot(TestGame *game, const char *path);
