// Sets of commands and modes, for the state tables.
#pragma once

#include "common/view/command.h"

typedef uint32_t CommandSet;
typedef uint32_t ModeSet;

_Static_assert(COMMAND_COUNT <= 32, "a CommandSet has a bit for each command");

#define ONLY(member) (UINT32_C(1) << (member))
#define ALL_COMMANDS UINT32_MAX
#define SERVER_COMMANDS                                                                      \
    (ONLY(COMMAND_JOIN) | ONLY(COMMAND_AWAY) | ONLY(COMMAND_LEAVE) | ONLY(COMMAND_SUSPEND) | \
     ONLY(COMMAND_TIME_UP))
