// What the editors share, and keep while a match is tried out: the desk, and which files are shown.
// Shipped files are only ever read; their copies are saved in the user's data folder.
#pragma once

#include "client/editor/desk.h"
#include "common/content/draft.h"
#include "common/files/files.h"

// All zeros is a workshop for the user's own pack, with nothing open.
typedef struct Workshop {
    Desk desk;
    char *pack_folder;
    Document *shown[DOCUMENT_KIND_COUNT];
    uint64_t showings; // Rises when what is shown changes but no document does.
    Draft draft;
    uint64_t draft_revision;
    Hash units_hash; // Of the INI files that the draft was read with.
} Workshop;

// `pack` is a folder, or the name of one among the user's packs. NULL and the shipped pack mean
// "mine". Says whether it lies elsewhere than those.
bool workshop_choose_pack(Workshop *workshop, const char *pack);
// Closes every document, saved or not.
void workshop_clear(Workshop *workshop);
void workshop_deinit(Workshop *workshop);

// Rises whenever what is shown changes.
static inline uint64_t workshop_revision(const Workshop *workshop) {
    return workshop->desk.revision + workshop->showings;
}

// The ids of the pack's maps, saved or not, and then of the shipped ones that it lacks.
void workshop_list_maps(Workshop *workshop, Paths *ids);
// Shows a map and its waves: the pack's, else the shipped ones, else a blank map and one wave.
bool workshop_open_map(Workshop *workshop, const char *id, Errors *errors);
// Shows a layout or a sprite list, given as in "layouts/title.ini".
bool workshop_open_data(Workshop *workshop, DocumentKind kind, const char *relative,
                        Errors *errors);
bool workshop_open_layout(Workshop *workshop, const char *name, Errors *errors);
// With its partner.
void workshop_show(Workshop *workshop, Document *document);

// What the shown map and waves amount to. It lasts until they change.
Draft *workshop_draft(Workshop *workshop);
// Takes in what other programs did to its file and, for a map or waves, to the rest of the draft's.
void workshop_refresh(Workshop *workshop, Document *document);
// Takes back uncommitted edits of a page, and of the draft.
void workshop_revert(Workshop *workshop, Document *document);

// A layout's or a sprite list's path within the data, as it was opened.
const char *document_relative(const Document *document);
