// A running server: the core, with its listener, ticker, disk and log, on a loop of its own.
#pragma once

#include "common/files/pack.h"
#include "server/io/disk.h"
#include "server/io/listener.h"
#include "server/io/log.h"
#include "server/io/ticker.h"

typedef struct {
    Address listen;
    TlsOptions tls;
    const char *state_folder;
    PackPaths pack;
    LobbySettings lobby;
    LogSettings log;
} ServerOptions;

typedef struct {
    uv_loop_t loop;
    State state;
    Log log;
    Disk disk;
    Services services;
    Listener listener;
    Ticker ticker;
    Lobby lobby;
    bool stopped;
} Server;

// Loads the pack, takes the state folder, listens, and recovers the rooms. NULL after a failure.
Server *server_create(const ServerOptions *options, Errors *errors);
// Takes the maps, and the options for the lobby and the log but for the snapshot rate.
void server_adopt(Server *server, const ServerOptions *options, const Pack *pack);
// Returns once it has been stopped and all is on disk, having freed the server. Handles that the
// caller put on its loop must have been closed by then.
void server_run(Server *server);
// On the server's loop. Saves every match and closes every connection.
void server_stop(Server *server);
