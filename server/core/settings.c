// The settings of a server that is given none.
#include "server/core/settings.h"

const LobbySettings LOBBY_DEFAULTS = {
    .max_speed = 3,
    .connections_max = 20000,
    .rooms_max = 5000,
    .spectators_max = 5000,
    .address_connections_max = 32,
    .address_rooms_max = 8,
    .commands_per_second = 30,
    .chats_per_second = 1,
    .hello_ms = 10 * MS_PER_SECOND,
    .silence_ms = 30 * MS_PER_SECOND,
    .lag_ms = 5 * MS_PER_SECOND,
    .seat_hold_ms = 300 * MS_PER_SECOND,
    .grace_ms = 60 * MS_PER_SECOND,
    .sleep_ms = 300 * MS_PER_SECOND,
    .journal_bytes_max = 128 << 20,
};
