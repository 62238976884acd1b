// The open files of all the editors, with one selection and one unlimited history.
//
// To edit, change a document's page and call desk_commit. Commits are undone together until
// desk_seal, so that a whole drag is one step.
#pragma once

#include "client/editor/page.h"

typedef enum {
    DOCUMENT_MAP,
    DOCUMENT_WAVES,
    DOCUMENT_LAYOUT,
    DOCUMENT_SPRITES,
    DOCUMENT_KIND_COUNT,
} DocumentKind;

typedef struct Document {
    DocumentKind kind;
    char *path; // Where it is saved.
    Buffer text;
    Page page;
    Buffer saved;             // As it was opened or last saved.
    bool due;                 // The next save makes its file even if it is unchanged.
    bool serves_many;         // A pack's default waves, which are saved without the map.
    struct Document *partner; // A map's waves, and their map: they are saved together.
} Document;

// Waves or a widget, and a column.
typedef struct {
    Document *document;
    int32_t row;
    int32_t other_row; // The other end of a range.
    int32_t column;
} Selection;

typedef struct {
    Document *document;
    size_t offset;
    Buffer absent;       // What undoing or redoing it puts there,
    size_t present;      // in place of so many bytes.
    Selection selection; // Likewise.
    bool continues;      // It belongs with the change before.
} DeskChange;

// All zeros is an empty desk.
typedef struct {
    ARRAY(Document *) documents;
    Selection selection;
    ARRAY(DeskChange) history;
    size_t done; // The changes past so many have been undone.
    bool unsealed;
    uint64_t revision; // Rises whenever a text changes.
} Desk;

// The document at `path`, which starts as `original` if there is no such file. NULL if the file
// cannot be read as text. It lasts as long as the desk.
Document *desk_open(Desk *desk, DocumentKind kind, const char *path, Bytes original,
                    Errors *errors);
void desk_deinit(Desk *desk);

// Takes the page as the document's text. Fails, putting the page back, if that is too large.
bool desk_commit(Desk *desk, Document *document, Errors *errors);
// Puts the page back as it was last committed.
void document_revert(Document *document);
void desk_seal(Desk *desk);
// Each returns the document that changed, or NULL if there was nothing to do.
Document *desk_undo(Desk *desk);
Document *desk_redo(Desk *desk);

static inline Source document_source(const Document *document) {
    return (Source){document->path, buffer_bytes(&document->text)};
}

bool document_is_modified(const Document *document);
bool desk_is_modified(const Desk *desk);

// Takes in a file that changed on disk, as a step that can be undone, unless it is modified.
void desk_refresh(Desk *desk, Document *document);
// A document whose file desk_save would overwrite although another program changed it; or NULL.
Document *desk_find_conflict(const Desk *desk);
// Writes what is modified or due, each file in one step.
bool desk_save(Desk *desk, Errors *errors);
