// The way to a room and back. Scenes say where to go; the journey works the connection, keeps the
// ticket that leads back to the seat, changes the scene on arrival and has any trouble shown.
#pragma once

#include "client/model/archive.h"

typedef struct Stage Stage;

typedef enum {
    JOURNEY_NONE,
    JOURNEY_BROWSING, // It keeps the connection's list of rooms fresh.
    JOURNEY_JOINING,
    JOURNEY_IN_ROOM,
    JOURNEY_PARTING, // The seat is given up, and the server has yet to say goodbye.
    JOURNEY_FETCHING,
    JOURNEY_STEP_COUNT,
} JourneyStep;

typedef enum {
    TROUBLE_NONE,
    TROUBLE_WAITING,
    TROUBLE_RECONNECTING,
    TROUBLE_FAILED, // See the connection's `failure` if it is closed, else the viewer's reason.
    TROUBLE_PASSWORD,
    TROUBLE_CERTIFICATE,
    TROUBLE_COUNT,
} Trouble;

// The last match's terms, for the next lobby that the player opens on that server.
typedef struct {
    bool wanted;
    char map[LABEL_BYTES];
    int32_t difficulty;
    bool endless;
} Rematch;

// All zeros is at home.
typedef struct {
    bool always_tls;
    PathText replay; // The one that the replay scene shows.

    JourneyStep step;
    Ticket ticket;
    char password[PASSWORD_BYTES];
    bool from_list; // The server has listed its rooms, so the way back leads there.
    bool ticket_saved;
    const char *after_replay; // While the replay is on its way: the scene that wants it.
    Rematch rematch;
    double step_began_s;
    double listed_s;
    int32_t lists_asked;
} Journey;

// None of these waits. Whatever goes wrong is shown by the "trouble" overlay.

void journey_play_alone(Stage *stage);
// Makes that moment a solo match.
void journey_play_from(Stage *stage, const Replay *replay, int32_t tick);
void journey_continue(Stage *stage, const Ticket *ticket);

// Chooses the server for the next two.
void journey_aim(Stage *stage, ServerName server);
void journey_browse(Stage *stage);
// Takes no token: a room that this machine has a free ticket for gives that seat back. An empty
// name is the player's usual one. Fails if the address makes no sense.
bool journey_join(Stage *stage, Join join);

// Leaves the room for the scene that led there. An unfinished match can still be continued.
void journey_leave(Stage *stage);
// Leaves the room for a new solo lobby, or for the server's list of rooms, with a Rematch.
void journey_play_again(Stage *stage);
// Leaves the room, gets the match's replay, and goes to that scene.
void journey_leave_for_replay(Stage *stage, const char *scene);
// The scene that shows the room as it now is.
const char *journey_room_scene(const Stage *stage);

Trouble journey_trouble(const Stage *stage);
// Connects again after trouble.
void journey_retry(Stage *stage);
// Ends the step, in trouble or not. A seat is kept.
void journey_give_up(Stage *stage);

// Saves it, or tells the player why not.
void journey_remember(Stage *stage, const Memo *memo);

// For the platform: each frame, after the connection is polled.
void journey_update(Stage *stage);
// As the game quits: leaves a match that is over, which turns it into a replay.
void journey_wind_up(Stage *stage);
