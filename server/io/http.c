// libmicrohttpd, driven by libuv through its epoll descriptor.
#include "server/io/http.h"

#include <dlfcn.h>
#include <microhttpd.h>

#include "common/base/text.h"
#include "server/io/binding.h"

static const char LIBRARY[] = "libmicrohttpd.so.12";

#define POINTER_TO(name) __typeof__(MHD_##name) *name
#define LOAD(name) mhd->name = __extension__(__typeof__(mhd->name)) dlsym(library, "MHD_" #name)

typedef struct {
    POINTER_TO(start_daemon);
    POINTER_TO(stop_daemon);
    POINTER_TO(run);
    POINTER_TO(get_timeout);
    POINTER_TO(get_daemon_info);
    POINTER_TO(create_response_from_buffer);
    POINTER_TO(add_response_header);
    POINTER_TO(queue_response);
    POINTER_TO(destroy_response);
} Microhttpd;

struct HttpDaemon {
    uv_poll_t poll;
    Http *http;
    Microhttpd mhd;
    struct MHD_Daemon *running;
};

// It stays loaded.
static bool load(Microhttpd *mhd, Errors *errors) {
    void *library = dlopen(LIBRARY, RTLD_NOW);
    if (!library) {
        errors_add(errors, (Place){LIBRARY, 0}, "metrics need this library: %s", dlerror());
        return false;
    }
    LOAD(start_daemon);
    LOAD(stop_daemon);
    LOAD(run);
    LOAD(get_timeout);
    LOAD(get_daemon_info);
    LOAD(create_response_from_buffer);
    LOAD(add_response_header);
    LOAD(queue_response);
    LOAD(destroy_response);
    return true;
}

static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **request) {
    (void)version;
    (void)upload;
    (void)request;
    *upload_size = 0;
    const HttpDaemon *daemon = user;
    const Microhttpd *mhd = &daemon->mhd;
    Buffer body = {0};
    HttpStatus status = text_equal(method, "GET") || text_equal(method, "HEAD")
                            ? daemon->http->handler(daemon->http, path, &body)
                            : HTTP_NOT_ALLOWED;
    struct MHD_Response *response =
        mhd->create_response_from_buffer(body.count, body.items, MHD_RESPMEM_MUST_FREE);
    // The version is that of Prometheus's format.
    mhd->add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    mhd->add_response_header(response, "Allow", "GET, HEAD");
    enum MHD_Result result = mhd->queue_response(connection, status, response);
    mhd->destroy_response(response);
    return result;
}

static void run(const HttpDaemon *daemon) {
    // No time to wait means that there is work left which the descriptor will not announce.
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    for (int i = 0; i < HTTP_CONNECTIONS_MAX && wait_ms == 0; i++) {
        daemon->mhd.run(daemon->running);
        wait_ms = 1;
        daemon->mhd.get_timeout(daemon->running, &wait_ms);
    }
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    run(CONTAINER_OF(poll, HttpDaemon, poll));
}

bool http_start(Http *http, uv_loop_t *loop, const Address *address, HttpHandler *handler,
                Errors *errors) {
    *http = (Http){.handler = handler};
    AddressText text = address_format(address);
    Microhttpd mhd;
    if (!load(&mhd, errors)) {
        return false;
    }
    int listening = binding_listen(loop, address, &http->address);
    if (listening < 0) {
        return errors_add(errors, (Place){text.text, 0}, "cannot listen for metrics: %s",
                          uv_strerror(listening));
    }
    HttpDaemon *daemon = NEW(HttpDaemon);
    *daemon = (HttpDaemon){.http = http, .mhd = mhd};
    daemon->running =
        mhd.start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, on_request, daemon, MHD_OPTION_LISTEN_SOCKET,
                         listening, MHD_OPTION_CONNECTION_LIMIT, HTTP_CONNECTIONS_MAX,
                         MHD_OPTION_CONNECTION_TIMEOUT, HTTP_IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon->running) {
        free(daemon);
        return errors_add(errors, (Place){text.text, 0}, "libmicrohttpd cannot start");
    }
    uv_poll_init(loop, &daemon->poll,
                 mhd.get_daemon_info(daemon->running, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&daemon->poll, UV_READABLE, on_ready);
    http->daemon = daemon;
    return true;
}

void http_tend(Http *http) {
    if (http->daemon) {
        run(http->daemon);
    }
}

static void on_closed(uv_handle_t *handle) {
    HttpDaemon *daemon = CONTAINER_OF(handle, HttpDaemon, poll);
    daemon->mhd.stop_daemon(daemon->running);
    free(daemon);
}

void http_stop(Http *http) {
    if (http->daemon) {
        uv_close((uv_handle_t *)&http->daemon->poll, on_closed);
        http->daemon = NULL;
    }
}
