// SDL's input events as the interface's.
#pragma once

#include <SDL.h>

#include "client/ui/canvas.h"
#include "client/ui/device.h"
#include "client/ui/event.h"

// EVENT_NONE for what is not input. The result borrows its text from `event`.
Event input_translate(const SDL_Event *event, const Canvas *canvas);
KeyName input_key_name(Scancode key);
