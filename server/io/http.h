// A small HTTP server on the loop, for pages of plain text. libmicrohttpd is loaded only when one
// starts, as merely linking it and its GnuTLS adds 2.6 MiB to every server's resident memory.
#pragma once

#include <uv.h>

#include "common/base/errors.h"
#include "common/net/address.h"

enum {
    HTTP_CONNECTIONS_MAX = 16,
    HTTP_IDLE_SECONDS = 5,
};

typedef enum {
    HTTP_OK = 200,
    HTTP_NOT_FOUND = 404,
    HTTP_NOT_ALLOWED = 405,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct Http Http;
typedef struct HttpDaemon HttpDaemon;

// Answers a GET or a HEAD.
typedef HttpStatus HttpHandler(Http *http, const char *path, Buffer *body);

// Embed it. All zeros is stopped.
struct Http {
    HttpHandler *handler;
    Address address; // As bound.
    HttpDaemon *daemon;
};

bool http_start(Http *http, uv_loop_t *loop, const Address *address, HttpHandler *handler,
                Errors *errors);
// Call it every second or so, to drop idle connections.
void http_tend(Http *http);
void http_stop(Http *http);
