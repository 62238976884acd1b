// The Unix socket in the state folder, for its owner only, and both ends of a call on it. A call is
// a request that ends when the caller stops writing, and an answer that ends when the server does.
#pragma once

#include <uv.h>

#include "common/base/errors.h"

enum {
    ADMIN_REQUEST_BYTES_MAX = 8192,
    // Past this, a new call displaces the oldest, so that stuck ones cannot lock the operator out.
    ADMIN_CALLS_MAX = 16,
    ADMIN_PATIENCE_SECONDS = 60,
};

typedef struct AdminSocket AdminSocket;
typedef struct AdminCall AdminCall;

// Returns true to keep the caller waiting, after the answer, until admin_socket_deinit.
typedef bool AdminHandler(AdminSocket *socket, Bytes request, Buffer *answer);

struct AdminSocket {
    uv_pipe_t pipe;
    AdminHandler *handler;
    int folder;
    ARRAY(AdminCall *) calls;
    ARRAY(int) waiting;
};

// The caller holds the folder's lock. Whether or not it succeeds, the next two follow.
bool admin_socket_start(AdminSocket *socket, uv_loop_t *loop, const char *folder,
                        AdminHandler *handler, Errors *errors);
// Not from within the handler.
void admin_socket_stop(AdminSocket *socket);
// Once the loop has ended.
void admin_socket_deinit(AdminSocket *socket);

// Blocks until the whole answer has come.
bool admin_socket_call(const char *folder, Bytes request, Buffer *answer, Errors *errors);
