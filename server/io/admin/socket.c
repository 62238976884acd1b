// The operator's socket.
#include "server/io/admin/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/files/files.h"

struct AdminCall {
    uv_pipe_t pipe;
    uv_write_t write;
    AdminSocket *socket;
    Buffer request;
    Buffer answer;
};

static int open_folder(const char *folder) {
    return open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

// A socket's path has at most 107 bytes, so it is reached through its open folder.
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/admin.sock", folder);
    return address;
}

static void on_call_closed(uv_handle_t *handle) {
    AdminCall *call = CONTAINER_OF(handle, AdminCall, pipe);
    ARRAY_FREE(&call->request);
    ARRAY_FREE(&call->answer);
    free(call);
}

// Does nothing to a call that has ended.
static void hang_up(AdminCall *call) {
    AdminSocket *socket = call->socket;
    for (size_t i = 0; i < socket->calls.count; i++) {
        if (socket->calls.items[i] == call) {
            ARRAY_REMOVE(&socket->calls, i, 1);
            uv_close((uv_handle_t *)&call->pipe, on_call_closed);
            return;
        }
    }
}

static void on_answered(uv_write_t *write, int status) {
    (void)status;
    hang_up(CONTAINER_OF(write, AdminCall, write));
}

static void answer(AdminCall *call) {
    AdminSocket *socket = call->socket;
    uv_os_fd_t descriptor;
    if (socket->handler(socket, buffer_bytes(&call->request), &call->answer) &&
        uv_fileno((uv_handle_t *)&call->pipe, &descriptor) == 0) {
        ARRAY_PUSH(&socket->waiting, fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    }
    uv_buf_t bytes = {(char *)call->answer.items, call->answer.count};
    if (uv_write(&call->write, (uv_stream_t *)&call->pipe, &bytes, 1, on_answered) < 0) {
        hang_up(call);
    }
}

static void offer_space(uv_handle_t *handle, size_t suggested, uv_buf_t *space) {
    (void)suggested;
    Buffer *request = &CONTAINER_OF(handle, AdminCall, pipe)->request;
    ARRAY_RESERVE(request, ADMIN_REQUEST_BYTES_MAX);
    *space = (uv_buf_t){(char *)request->items + request->count, ADMIN_REQUEST_BYTES_MAX};
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space) {
    (void)space;
    AdminCall *call = CONTAINER_OF(stream, AdminCall, pipe);
    if (size == UV_EOF) {
        answer(call);
    } else if (size < 0 || call->request.count + (size_t)size > ADMIN_REQUEST_BYTES_MAX) {
        hang_up(call);
    } else {
        call->request.count += (size_t)size;
    }
}

static void on_call(uv_stream_t *stream, int status) {
    AdminSocket *socket = CONTAINER_OF(stream, AdminSocket, pipe);
    if (status < 0) {
        return;
    }
    if (socket->calls.count == ADMIN_CALLS_MAX) {
        hang_up(socket->calls.items[0]);
    }
    AdminCall *call = NEW(AdminCall);
    call->socket = socket;
    ARRAY_PUSH(&socket->calls, call);
    uv_pipe_init(stream->loop, &call->pipe, 0);
    if (uv_accept(stream, (uv_stream_t *)&call->pipe) < 0 ||
        uv_read_start((uv_stream_t *)&call->pipe, offer_space, on_read) < 0) {
        hang_up(call);
    }
}

bool admin_socket_start(AdminSocket *socket, uv_loop_t *loop, const char *folder,
                        AdminHandler *handler, Errors *errors) {
    *socket = (AdminSocket){.handler = handler, .folder = open_folder(folder)};
    uv_pipe_init(loop, &socket->pipe, 0);
    struct sockaddr_un address = address_in(socket->folder);
    unlink(address.sun_path); // Left by a crash.
    int status = uv_pipe_bind(&socket->pipe, address.sun_path);
    // Nobody can connect until it listens, and by then it is private.
    if (status == 0) {
        status = chmod(address.sun_path, FILE_PRIVATE) == 0
                     ? uv_listen((uv_stream_t *)&socket->pipe, ADMIN_CALLS_MAX, on_call)
                     : uv_translate_sys_error(errno);
    }
    return status == 0 || errors_add(errors, (Place){folder, 0}, "cannot make admin.sock: %s",
                                     uv_strerror(status));
}

void admin_socket_stop(AdminSocket *socket) {
    while (socket->calls.count > 0) {
        hang_up(socket->calls.items[0]);
    }
    uv_close((uv_handle_t *)&socket->pipe, NULL);
}

void admin_socket_deinit(AdminSocket *socket) {
    ARRAY_EACH (descriptor, &socket->waiting) {
        close(*descriptor);
    }
    close(socket->folder);
    ARRAY_FREE(&socket->waiting);
    ARRAY_FREE(&socket->calls);
}

// Fails with errno set.
static bool exchange(int line, int folder, Bytes request, Buffer *answer) {
    struct sockaddr_un address = address_in(folder);
    struct timeval patience = {.tv_sec = ADMIN_PATIENCE_SECONDS};
    setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(line, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(line, (struct sockaddr *)&address, sizeof address) < 0 ||
        write(line, request.data, request.size) < 0 || shutdown(line, SHUT_WR) < 0) {
        return false;
    }
    ssize_t size;
    uint8_t part[BUFSIZ];
    while ((size = read(line, part, sizeof part)) > 0) {
        buffer_append(answer, (Bytes){part, (size_t)size});
    }
    return size == 0;
}

bool admin_socket_call(const char *folder, Bytes request, Buffer *answer, Errors *errors) {
    Place place = {folder, 0};
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int opened = open_folder(folder);
    bool answered = opened >= 0 && exchange(line, opened, request, answer);
    if (!answered && (errno == ENOENT || errno == ECONNREFUSED)) {
        errors_add(errors, place, "no server is running with this state folder");
    } else if (!answered) {
        errors_add(errors, place, "cannot reach the server: %s",
                   strerror(errno == EAGAIN ? ETIMEDOUT : errno));
    }
    if (opened >= 0) {
        close(opened);
    }
    close(line);
    return answered;
}
