// A pack read from disk: one content for each of its maps.
//
// A pack's folder lies over the shipped one. Its INI files replace those of the same name and add
// to the rest (rules.ini, enemies.ini and allies.ini are read first, then the others by name). If
// it has any ID.map, those are its only maps. A map is played with ID.waves from beside it, or else
// with default.waves; the pack's own tables come before the shipped ones.
#pragma once

#include "common/content/content.h"
#include "common/files/files.h"

struct Draft;

enum {
    PACK_MAPS_MAX = 64,
    PACK_INI_FILES_MAX = 64,
};

// The --pack, --map and --waves options. Each may be NULL.
typedef struct {
    const char *folder;
    const char *map; // A file, or else the id of one of the pack's maps. It is then the only map.
    const char *waves;
    // For playing alone: more packs' folders, whose maps follow. Broken ones are passed over.
    const Paths *others;
} PackPaths;

typedef struct {
    char id[LABEL_BYTES]; // The file's name without its ending.
    Content *content;
} PackMap;

// At least one map, in the order of their ids. The first is the default.
typedef ARRAY(PackMap) Pack;

// Reports every error in every file, each once. After a failure the pack is empty.
bool pack_load(Pack *pack, PackPaths paths, Errors *errors);
void pack_deinit(Pack *pack);

// Fills an empty draft from the units of the pack in `folder`, which may be NULL, and these texts.
void pack_read_draft(struct Draft *draft, const char *folder, Source map, Source waves);
// Changes when one of the INI files of that draft does.
Hash pack_hash_units(const char *folder);
