// Opens the window and answers questions about it.
#include "client/platform/window.h"

#include "client/platform/pixels.h"
#include "common/base/text.h"

static const Place PROGRAM = {"breakwater", 0};

static const char *const HINTS[][2] = {
    {SDL_HINT_RENDER_BATCHING, "1"},
    {SDL_HINT_IME_SHOW_UI, "1"},
    {SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1"},
    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
};

// With no display SDL falls back on a driver that shows nothing, which only a test would ask for.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           !(text_equal(driver, "offscreen") || text_equal(driver, "dummy"));
}

bool window_open(Window *window, int width, int height, bool fullscreen, Errors *errors) {
    *window = (Window){0};
    for (size_t i = 0; i < COUNT_OF(HINTS); i++) {
        SDL_SetHint(HINTS[i][0], HINTS[i][1]);
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return errors_add(errors, PROGRAM,
                          "there is no display to open a window on; breakwater-server needs none");
    }
    SDL_StopTextInput();
    window->sdl = SDL_CreateWindow("Breakwater", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->sdl) {
        SDL_SetWindowMinimumSize(window->sdl, WINDOW_WIDTH_MIN, WINDOW_HEIGHT_MIN);
        window_set_fullscreen(window, fullscreen);
        window->renderer = SDL_CreateRenderer(window->sdl, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    return window->renderer ||
           errors_add(errors, PROGRAM, "cannot open a window: %s", SDL_GetError());
}

void window_close(Window *window) {
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    SDL_Quit();
}

Canvas window_canvas(const Window *window, int interface_percent) {
    SDL_Point points;
    SDL_Point pixels;
    SDL_GetWindowSize(window->sdl, &points.x, &points.y);
    SDL_GetWindowSizeInPixels(window->sdl, &pixels.x, &pixels.y);
    return canvas_fit((Size){(float)points.x, (float)points.y},
                      (Size){(float)pixels.x, (float)pixels.y}, interface_percent);
}

bool window_is_visible(const Window *window) {
    return !(SDL_GetWindowFlags(window->sdl) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

double window_frame_seconds(const Window *window) {
    const int usual_rate = 60;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : usual_rate);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen) {
        window->fullscreen = fullscreen;
        SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void window_set_typing(const Canvas *canvas, const Widget *field) {
    // Some input methods look at the place only as they start.
    if (field) {
        SDL_Rect place = rect_to_pixels(canvas_to_window(canvas, field->rect), 1);
        SDL_SetTextInputRect(&place);
    }
    if (field && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    } else if (!field && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}
