// What the journey's own files share.
#pragma once

#include "client/scenes/stage.h"

// steps.c

// Goes to that scene, or has it follow the loading screen.
void journey_go(Stage *stage, const char *name);
// To the scene that led to the room.
void journey_go_home(Stage *stage);
void journey_take_step(Stage *stage, JourneyStep step);
// Connects afresh to the ticket's server, for that step.
bool journey_dial(Stage *stage, JourneyStep step);
void journey_stop(Stage *stage);

// ticket.c

// Gives it a new token and, if it has no name, the player's usual one.
void ticket_sign(Stage *stage, Join *join);
// Takes the token of a saved ticket for the same room, if no other window holds it.
void ticket_take_old_token(Stage *stage);
// Keeps it from other windows, and asks the server for its seat.
void ticket_present(Stage *stage);
// Saves it if it is new, or its map is.
void ticket_keep(Stage *stage);
void ticket_forget(Stage *stage);

// rematch.c

Rematch rematch_of(const Viewer *viewer);
// Sets those terms, if the viewer is alone in a lobby and its server has that map.
void rematch_propose(const Rematch *rematch, Viewer *viewer);

// setbacks.c

// Raises or removes the overlay.
void journey_show_trouble(Stage *stage);
