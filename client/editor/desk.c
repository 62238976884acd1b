// Documents, their history as spliced bytes, and their files.
#include "client/editor/desk.h"

#include "common/base/text.h"
#include "common/files/files.h"

static void assign(Buffer *buffer, Bytes bytes) {
    buffer->count = 0;
    buffer_append(buffer, bytes);
}

static void document_free(Document *document) {
    page_deinit(&document->page);
    ARRAY_FREE(&document->text);
    ARRAY_FREE(&document->saved);
    free(document->path);
    free(document);
}

Document *desk_open(Desk *desk, DocumentKind kind, const char *path, Bytes original,
                    Errors *errors) {
    ARRAY_EACH (open, &desk->documents) {
        if (text_equal((*open)->path, path)) {
            return *open;
        }
    }
    Document *document = NEW(Document);
    *document = (Document){.kind = kind, .path = text_format("%s", path)};
    bool on_disk = file_exists(path);
    if (!on_disk) {
        assign(&document->text, original);
    }
    if ((on_disk && !file_read(path, TEXT_FILE_BYTES_MAX, &document->text, errors)) ||
        !page_open(&document->page, document_source(document), errors)) {
        document_free(document);
        return NULL;
    }
    assign(&document->saved, buffer_bytes(&document->text));
    ARRAY_PUSH(&desk->documents, document);
    return document;
}

static void forget_undone(Desk *desk) {
    while (desk->history.count > desk->done) {
        DeskChange *last = &desk->history.items[--desk->history.count];
        ARRAY_FREE(&last->absent);
    }
}

void desk_deinit(Desk *desk) {
    desk->done = 0;
    forget_undone(desk);
    ARRAY_EACH (document, &desk->documents) {
        document_free(*document);
    }
    ARRAY_FREE(&desk->documents);
    ARRAY_FREE(&desk->history);
    *desk = (Desk){0};
}

void document_revert(Document *document) {
    page_deinit(&document->page);
    // Every text that a document has had was readable.
    page_open(&document->page, document_source(document), &(Errors){0});
}

// Makes the change, and turns it into its opposite.
static void flip(Desk *desk, DeskChange *change) {
    Document *document = change->document;
    Bytes old = buffer_bytes(&document->text);
    Buffer text = {0};
    buffer_append(&text, (Bytes){old.data, change->offset});
    buffer_append(&text, buffer_bytes(&change->absent));
    buffer_append(&text, bytes_from(old, change->offset + change->present));
    size_t inserted = change->absent.count;
    assign(&change->absent, (Bytes){bytes_from(old, change->offset).data, change->present});
    change->present = inserted;
    ARRAY_FREE(&document->text);
    document->text = text;
    document_revert(document);

    Selection selection = desk->selection;
    desk->selection = change->selection;
    change->selection = selection;
    desk->revision++;
}

static bool replace_text(Desk *desk, Document *document, Bytes text, Errors *errors) {
    Lines readable;
    if (!lines_open(&readable, (Source){document->path, text}, errors)) {
        return false;
    }
    lines_close(&readable);
    Bytes old = buffer_bytes(&document->text);
    if (bytes_equal(old, text)) {
        return true;
    }
    size_t shorter = old.size < text.size ? old.size : text.size;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && old.data[head] == text.data[head]) {
        head++;
    }
    while (head + tail < shorter &&
           old.data[old.size - tail - 1] == text.data[text.size - tail - 1]) {
        tail++;
    }
    forget_undone(desk);
    bool continues = desk->unsealed && desk->history.items[desk->done - 1].document == document;
    DeskChange change = {document, head, {0}, old.size - head - tail, desk->selection, continues};
    assign(&change.absent, (Bytes){bytes_from(text, head).data, text.size - head - tail});
    flip(desk, &change);
    ARRAY_PUSH(&desk->history, change);
    desk->done++;
    desk->unsealed = true;
    return true;
}

bool desk_commit(Desk *desk, Document *document, Errors *errors) {
    Buffer text = {0};
    page_write(&document->page, &text);
    bool ok = replace_text(desk, document, buffer_bytes(&text), errors);
    ARRAY_FREE(&text);
    if (!ok) {
        document_revert(document);
    }
    return ok;
}

void desk_seal(Desk *desk) {
    desk->unsealed = false;
}

Document *desk_undo(Desk *desk) {
    desk_seal(desk);
    DeskChange *change = NULL;
    while (desk->done > 0 && (!change || change->continues)) {
        change = &desk->history.items[--desk->done];
        flip(desk, change);
    }
    return change ? change->document : NULL;
}

Document *desk_redo(Desk *desk) {
    desk_seal(desk);
    DeskChange *change = NULL;
    while (desk->done < desk->history.count &&
           (!change || desk->history.items[desk->done].continues)) {
        change = &desk->history.items[desk->done++];
        flip(desk, change);
    }
    return change ? change->document : NULL;
}

bool document_is_modified(const Document *document) {
    return !bytes_equal(buffer_bytes(&document->text), buffer_bytes(&document->saved));
}

bool desk_is_modified(const Desk *desk) {
    bool modified = false;
    ARRAY_EACH (document, &desk->documents) {
        modified |= document_is_modified(*document);
    }
    return modified;
}

// A file that cannot be read counts as changed.
static bool changed_on_disk(const Document *document, Buffer *now, Errors *errors) {
    return file_exists(document->path) &&
           (!file_read(document->path, TEXT_FILE_BYTES_MAX, now, errors) ||
            !bytes_equal(buffer_bytes(now), buffer_bytes(&document->saved)));
}

void desk_refresh(Desk *desk, Document *document) {
    Buffer now = {0};
    Errors errors = {0};
    if (!document_is_modified(document) && changed_on_disk(document, &now, &errors) &&
        errors.count == 0) {
        desk_seal(desk);
        if (replace_text(desk, document, buffer_bytes(&now), &errors)) {
            assign(&document->saved, buffer_bytes(&now));
        }
        desk_seal(desk);
    }
    errors_deinit(&errors);
    ARRAY_FREE(&now);
}

static bool needs_partner(const Document *document) {
    return document && !document->serves_many && (document_is_modified(document) || document->due);
}

static bool needs_saving(const Document *document) {
    return document_is_modified(document) ||
           ((document->due || needs_partner(document->partner)) && !file_exists(document->path));
}

Document *desk_find_conflict(const Desk *desk) {
    Document *found = NULL;
    for (size_t i = 0; !found && i < desk->documents.count; i++) {
        Document *document = desk->documents.items[i];
        Buffer now = {0};
        Errors errors = {0};
        if (needs_saving(document) && changed_on_disk(document, &now, &errors)) {
            found = document;
        }
        errors_deinit(&errors);
        ARRAY_FREE(&now);
    }
    return found;
}

static void save(Document *document, Errors *errors) {
    char *folder = path_folder(document->path);
    char *target = realpath(document->path, NULL); // A link to a spreadsheet's export stays one.
    if (folder_make(folder, errors) &&
        file_save(target ? target : document->path, buffer_bytes(&document->text), FILE_SHARED,
                  errors)) {
        assign(&document->saved, buffer_bytes(&document->text));
    }
    free(target);
    free(folder);
}

bool desk_save(Desk *desk, Errors *errors) {
    size_t errors_before = errors->count;
    // Marked first, as saving one would hide that its partner needs it.
    ARRAY_EACH (document, &desk->documents) {
        (*document)->due |= document_is_modified(*document);
    }
    ARRAY_EACH (document, &desk->documents) {
        if (needs_saving(*document)) {
            save(*document, errors);
        }
    }
    ARRAY_EACH (document, &desk->documents) {
        (*document)->due = false;
    }
    desk_seal(desk);
    return errors->count == errors_before;
}
