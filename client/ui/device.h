// What the interface needs from the machine. The platform embeds one, and so can a test.
#pragma once

#include "client/ui/actions.h"
#include "client/ui/sounds.h"
#include "common/base/bytes.h"

typedef struct {
    char text[32];
} KeyName;

typedef struct Device Device;
struct Device {
    // Both the size and the result are in canvas units.
    float (*text_width)(Device *device, Bytes text, float size);
    // Released with free().
    char *(*clipboard_read)(Device *device);
    void (*clipboard_write)(Device *device, const char *text);
    // What is printed on that key in the player's keyboard layout.
    KeyName (*key_name)(Device *device, Scancode key);
    void (*play)(Device *device, Sound sound);
};
