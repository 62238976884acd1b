// What a game's viewers are sent. Each frame is encoded once, into the game's broadcast, and each
// viewer is given what has gathered there since its last send.
#pragma once

#include "server/core/game.h"

enum {
    CHECKSUM_INTERVAL_MS = 2000,
    // A snapshot is framed early once it has this much, so that none outgrows a frame.
    SNAPSHOT_WORDS_SOFT_MAX = 1 << 16,
    // A viewer that has this much unacknowledged is lagging, however short a time that took.
    UNACKNOWLEDGED_BYTES_MAX = 4 << 20,
};

int32_t audience_size(const Game *game);
// `seat` is NO_SEAT for a spectator. The newcomer is sent its welcome, the content and the view.
void audience_admit(Game *game, Peer *peer, int32_t seat);
void audience_remove(Game *game, Peer *peer);
// Closes every viewer's connection, with no order given for their seats.
void audience_dismiss(Game *game, CloseReason reason);

// Takes note of the recorder's news.
void audience_hear_news(Game *game);
// Puts the changes so far in a frame.
void audience_frame(Game *game);
// Adds a message, which rides each viewer's next send.
void audience_tell(Game *game, const Message *message);
// What the peer has yet to be given; the caller sends it. Nothing, for one that lags.
Bytes audience_take(Peer *peer);
// The regular write.
void audience_write(Game *game);
// After the content has changed.
void audience_brief_all(Game *game);

// Brings a viewer that was lagging, and has now caught up, back with a full snapshot.
void audience_acknowledge(Peer *peer, uint64_t bytes);
