// All that an operator may set, from one INI file and from the flags that override it.
#pragma once

#include <limits.h>

#include "common/base/options.h"
#include "server/io/server.h"

// A text that is empty is not set.
typedef struct {
    const char *file; // NULL if there is none.
    char listen[sizeof(AddressText)];
    char metrics[sizeof(AddressText)];
    bool tls;
    char certificate[PATH_MAX];
    char key[PATH_MAX];
    char state[PATH_MAX];
    char pack[PATH_MAX];
    char map[PATH_MAX];
    char waves[PATH_MAX];
    int32_t storage_mib; // 0 for no cap.
    bool prune;
    LogSettings log;
    LobbySettings lobby;
} Config;

// The flags of `serve`. Returns as options_read does.
bool config_check_flags(Arguments flags, ExitStatus *status);
// The defaults, then the file that the flags name, then the flags, which have been checked and
// outlive it. No error quotes the password.
bool config_load(Config *config, Arguments flags, Errors *errors);

// It borrows from `config`.
ServerOptions config_server_options(const Config *config);

// Gives `fresh` the running values of the keys that need a restart, and lists those that differed.
void config_keep_fixed(Config *fresh, const Config *running, Buffer *names);
