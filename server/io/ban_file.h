// STATE/bans.txt: an address a line, each with the player's name, or any note, after a #.
// A file that is missing is empty.
#pragma once

#include "server/core/bans.h"
#include "server/io/state.h"

enum {
    // With the longest addresses and names, these fit a text file's limit.
    BANS_MAX = 7000
};

// Each gives `bans` what the file holds afterwards. After a failure, neither has changed.
// The last two save in one step, and keep the lines that the operator wrote.
bool ban_file_load(const State *state, Bans *bans, Errors *errors);
// `note` may be empty. An address that is there already is left as it is.
bool ban_file_add(const State *state, const OriginName *origin, const char *note, Bans *bans,
                  Errors *errors);
// `who` is an address or a note. Fails if no line has it.
bool ban_file_remove(const State *state, const char *who, Bans *bans, Errors *errors);
