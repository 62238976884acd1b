// What the readers of this folder share. Other folders use content.h.
#pragma once

#include "common/base/keys.h"
#include "common/content/content.h"

#define DIGITS "0123456789"
#define ID_LETTERS "abcdefghijklmnopqrstuvwxyz_" DIGITS

typedef struct WaveOutline WaveOutline;

typedef struct {
    Content *content;
    Errors *errors;
    // Some kinds could not be read, so a name that matches none is not an error of its own.
    bool kinds_missing;
    bool last_overrides;
    // Filled for a draft, and otherwise NULL.
    struct MapText *map_text;
    WaveOutline *wave_outline;
} ContentReader;

// Reads all the sources into new content, as far as it can.
Content *content_gather(ContentReader *reader, ContentSources sources);

// Each reader fills its part of the content as far as it can; each writer gives the canonical text.
void units_read(ContentReader *reader, const Source *sources, size_t count);
void units_write(const Content *content, Buffer *out);
void waves_read(ContentReader *reader, Source source);
void waves_write(const Content *content, Buffer *out);
void map_read(ContentReader *reader, Source source);
void map_write(const Content *content, Buffer *out);

// The [ally] and [upgrade] sections, which can only be judged together.
typedef ARRAY(IniSection *) Sections;
void allies_read(ContentReader *reader, const Sections *sections);
void allies_write(const Content *content, Buffer *out);

// keys_read, after which `name` and `about` are fit to show and every other text is an id.
bool section_read(Keys keys, IniSection *section, void *record, Errors *errors);
// The line that sets `key`, or else the heading.
Place section_place(const IniSection *section, const char *key);
