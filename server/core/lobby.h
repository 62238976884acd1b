// The whole server, without sockets, files or a clock: its peers, its rooms and their turns.
// Each call brings the time, in milliseconds on a clock that never goes back.
#pragma once

#include "server/core/bans.h"
#include "server/core/lanes.h"
#include "server/core/room.h"
#include "server/core/settings.h"
#include "server/core/visits.h"

enum {
    SWEEP_INTERVAL_MS = 1000
};

typedef struct {
    char id[LABEL_BYTES];
    Content *content;
} LobbyMap;

typedef ARRAY(LobbyMap) LobbyMaps;

// Since the start.
typedef struct {
    uint64_t ticks;
    uint64_t sends;
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t viewers_lagged;
    uint64_t journal_errors;
    uint64_t matches_finished;
    uint64_t answers[REFUSAL_COUNT];
    uint64_t closes[CLOSE_COUNT];
} Counters;

// Read freely. `settings` and `draining` may be changed between calls, but for the snapshot rate.
struct Lobby {
    Services *services;
    LobbySettings settings;
    bool draining;            // No new room is opened.
    bool has_unread_journals; // So a room that is not here may not be over.
    uint64_t now_ms;
    uint64_t sweep_ms;
    uint64_t freshness; // The highest that a peer has.
    LobbyMaps maps;     // For new rooms; the first is the default.
    ARRAY(Peer *) peers;
    ARRAY(Room *) rooms;
    ARRAY(Game *) games; // Of the rooms that are awake.
    void *directory;     // The rooms by key, for tsearch.
    Origins origins;
    Bans bans; // Checked on connecting; may be changed between calls.
    Visits visits;
    Counters counters;
    Buffer scratch;
    Lanes lanes;
};

// Give it a map, and then call recovery_restore_all.
void lobby_init(Lobby *lobby, Services *services, const LobbySettings *settings, uint64_t now_ms);
// Saves every match, closes every connection, and frees all.
void lobby_stop(Lobby *lobby, uint64_t now_ms);

// Retains `content`. Rooms that are open keep their own whatever happens to these.
void lobby_add_map(Lobby *lobby, const char *id, Content *content);
void lobby_clear_maps(Lobby *lobby);

// Any of these three may close the peer.
void lobby_connect(Lobby *lobby, Peer *peer, const Transport *transport, const OriginName *origin,
                   uint64_t now_ms);
void lobby_receive(Peer *peer, Bytes bytes, uint64_t now_ms);
// The connection has ended from outside. Does nothing to a peer that is closed.
void lobby_disconnect(Peer *peer, uint64_t now_ms);

// When lobby_advance is next needed. Any other call may bring that forward.
uint64_t lobby_due_ms(const Lobby *lobby);
// Takes the turn of one lane of rooms, and sweeps, as far as either is due.
void lobby_advance(Lobby *lobby, uint64_t now_ms);

// The store has finished with JOURNAL_ARCHIVE.
void lobby_archived(Lobby *lobby, const MatchId *id, uint64_t now_ms);

// The store has deleted the journals of these sleeping rooms. The ids are in order.
void lobby_forget(Lobby *lobby, const MatchIds *ids);
// Counts and logs the store's errors, if there are any, and empties them.
void lobby_report_store(Lobby *lobby, const char *event, Errors *errors);

// By a public room's name or a private one's invite code; NULL if there is none.
Room *lobby_find_room(const Lobby *lobby, const char *key);

// For the rest of the core.
int lobby_compare_keys(const void *a, const void *b);
// Emptied for the caller, who must be done with it before anything else sends.
Buffer *lobby_scratch(Lobby *lobby);
void lobby_log(Lobby *lobby, LogEvent event);
// Whether the limits on one address apply to this one.
bool lobby_limits(const Lobby *lobby, const Origin *origin);
int32_t lobby_turns_per_spectator_write(const Lobby *lobby);
