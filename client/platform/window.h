// The window and its SDL renderer.
#pragma once

#include <SDL.h>

#include "client/ui/screen.h"

enum {
    WINDOW_WIDTH_MIN = 800,
    WINDOW_HEIGHT_MIN = 600,
};

typedef struct {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    bool fullscreen;
} Window;

// Fails if there is no display. Needs window_close either way.
bool window_open(Window *window, int width, int height, bool fullscreen, Errors *errors);
void window_close(Window *window);

Canvas window_canvas(const Window *window, int interface_percent);
bool window_is_visible(const Window *window);
// How long its display shows each frame.
double window_frame_seconds(const Window *window);
void window_set_fullscreen(Window *window, bool fullscreen);
// Turns the input method on beside this field, or off if it is NULL.
void window_set_typing(const Canvas *canvas, const Widget *field);
