// The state folder: what lies where in it, and the lock that keeps it to one server.
#pragma once

#include "server/core/services.h"

typedef enum {
    SHELF_JOURNALS, // Matches that are not over.
    SHELF_KEYS,     // Their secrets, and those of finished ones.
    SHELF_REPLAYS,
    SHELF_DAMAGED, // Journals that were set aside.
    SHELF_COUNT,
} Shelf;

typedef struct {
    char *folder;
    int lock;
} State;

// Makes the folders and takes the lock, which a crash releases too. Fails if another process has
// it.
bool state_open(State *state, const char *folder, Errors *errors);
void state_close(State *state);

// Each is released with free().
char *state_shelf_path(const State *state, Shelf shelf);
char *state_match_path(const State *state, Shelf shelf, const MatchId *id);

// Appends the ids on a shelf, oldest first.
bool state_list(const State *state, Shelf shelf, MatchIds *ids, Errors *errors);
