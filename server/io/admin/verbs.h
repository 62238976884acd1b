// What an operator can ask of a running server. A request is {"verb", "text", "room"}. Its answer
// is {"ok": true, "message"}, {"ok": false, "errors": [...]} or the status.
#pragma once

#include "server/io/admin/socket.h"

typedef struct Asking Asking;

typedef struct {
    const char *name;
    bool (*run)(Asking *asking);
    const char *text; // What follows it, as the help shows that; NULL if nothing does.
    bool takes_room;
} Verb;

// NULL if there is none of that name.
const Verb *verbs_find(const char *name);

// For the socket that a Dedicated embeds.
AdminHandler verbs_answer;
