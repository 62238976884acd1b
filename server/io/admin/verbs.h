// What an operator can ask of a running server. A request is {"verb", "text", "room"}. Its answer
// is {"ok": true, "message"}, {"ok": false, "errors": [...]} or the status.
#pragma once

#include "server/io/dedicated.h"

typedef struct {
    Dedicated *dedicated;
    Lobby *lobby;
    Place place;      // The verb, for errors.
    const char *text; // Sanitised, as players' names are.
    const char *room; // As the status and the log name it; empty for all of them.
    Buffer message;
    Errors errors;
} Asking;

bool asking_covers(const Asking *asking, const char *room);

typedef struct {
    const char *name;
    void (*run)(Asking *asking); // NULL for the status, which changes nothing.
    const char *text;            // What follows it, as the help shows that; NULL if nothing does.
    bool takes_room;
    const char *help;
} Verb;

// Ends with one that has no name.
extern const Verb VERBS[];

// NULL if there is none of that name.
const Verb *verbs_find(const char *name);

// For the socket that a Dedicated embeds.
AdminHandler verbs_answer;
