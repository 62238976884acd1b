// Everything that one match is played with: rules, units, one map and one table of waves.
// Content never changes once read, and is shared by counting references.
//
// Members are in the units of the files, as integers: `_centi` is hundredths, `_ms` milliseconds.
#pragma once

#include "common/base/hash.h"
#include "common/base/lines.h"
#include "common/content/map.h"
#include "common/content/rules.h"
#include "common/content/units.h"
#include "common/content/waves.h"

typedef struct {
    Rules rules;
    ARRAY(Difficulty) difficulties; // At least one.
    int32_t default_difficulty;
    ARRAY(EnemyKind) enemies; // At least one.
    ARRAY(AllyKind) allies;   // An upgrade comes after the kind that it improves.
    Waves waves;
    Map map;

    // The same content in one canonical spelling: what clients are sent and replays keep.
    Buffer units_text;
    Buffer waves_text;
    Buffer map_text;
    Hash hash; // Of those three.

    _Atomic int references;
} Content;

typedef struct {
    const Source *units; // INI files, read in order as if they were one.
    size_t units_count;
    Source waves;
    Source map;
    bool last_overrides; // The last INI file may set keys in the sections of the others.
} ContentSources;

// Returns content with one reference, or NULL after reporting every error in every source.
Content *content_read(ContentSources sources, Errors *errors);
// Reads what another program's content held in its three texts.
Content *content_read_texts(Bytes units, Bytes waves, Bytes map, Errors *errors);

bool content_has_texts(const Content *content, Bytes units, Bytes waves, Bytes map);

// Each with a reference of the list's own.
typedef ARRAY(Content *) Contents;

// As content_read_texts, but what is in the list is not read again, and what is read joins it.
Content *contents_read_texts(Contents *known, Bytes units, Bytes waves, Bytes map, Errors *errors);
void contents_deinit(Contents *contents);

Content *content_retain(Content *content);
// Takes NULL too.
void content_release(Content *content);

// Each takes an id in any spelling, and returns its index or -1.
int32_t content_find_enemy(const Content *content, const char *id);
int32_t content_find_ally(const Content *content, const char *id);
int32_t content_find_difficulty(const Content *content, const char *id);
