// The state folder: what lies where in it, and the lock that keeps it to one server.
#pragma once

#include "server/core/store.h"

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

bool state_has(const State *state, Shelf shelf, const MatchId *id);
// Each fails with errno set.
bool state_remove(const State *state, Shelf shelf, const MatchId *id);
bool state_sync_shelf(const State *state, Shelf shelf);

// The first of ID-1, ID-2 and so on that is not on the shelf.
MatchId state_numbered_id(const State *state, Shelf shelf, const MatchId *id);

// Appends the ids on a shelf, oldest first.
bool state_list(const State *state, Shelf shelf, MatchIds *ids, Errors *errors);
