// A Connection made of a Session and a Host.
#include "client/platform/uplink.h"

#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/net/session.h"
#include "server/host.h"

typedef struct {
    Connection connection;
    uv_loop_t loop;
    Session session;
    PackPaths pack;
    const char *edited_pack;
    Paths saved_packs;
    Host *host;
    ARRAY(RoomListing) listing; // The answer that is coming in.
} Uplink;

static Uplink *uplink_of(Connection *connection) {
    return CONTAINER_OF(connection, Uplink, connection);
}

static double now_s(void) {
    return (double)uv_hrtime() / 1e9;
}

static void hear_listing(Uplink *uplink, const Message *message) {
    Connection *connection = &uplink->connection;
    if (message->kind == MESSAGE_ROOM && uplink->listing.count < ROOMS_LISTED_MAX) {
        ARRAY_PUSH(&uplink->listing, message->room);
    } else if (message->kind == MESSAGE_ROOMS_END) {
        connection->rooms.count = 0;
        ARRAY_EACH (room, &uplink->listing) {
            ARRAY_PUSH(&connection->rooms, *room);
        }
        uplink->listing.count = 0;
        connection->room_lists++;
    }
}

static void hear(Viewer *viewer, const ViewerEvent *event) {
    Uplink *uplink = CONTAINER_OF(viewer, Uplink, session.viewer);
    live_match_hear(&uplink->connection.live, viewer, event, now_s());
    if (event->kind == VIEWER_MESSAGE) {
        hear_listing(uplink, event->message);
        download_hear(&uplink->connection.download, viewer, event->message);
    }
}

static void close_uplink(Connection *connection) {
    Uplink *uplink = uplink_of(connection);
    if (connection->state != CONNECTION_CLOSED) {
        session_close(&uplink->session);
        uv_run(&uplink->loop, UV_RUN_NOWAIT);
    }
    host_stop(uplink->host);
    uplink->host = NULL;
    live_match_deinit(&connection->live);
    ARRAY_FREE(&connection->rooms);
    ARRAY_FREE(&connection->download.bytes);
    ARRAY_FREE(&uplink->listing);
    *connection = (Connection){.calls = connection->calls, .viewer = connection->viewer};
}

char *uplink_solo_folder(int32_t number) {
    char *name = number == 1 ? text_format("solo") : text_format("solo-%d", number);
    char *folder = folders_state(name);
    free(name);
    return folder;
}

static BrokenPack find_broken_pack(const Paths *folders) {
    BrokenPack broken = {0};
    for (size_t i = 0; i < folders->count && !*broken.name; i++) {
        Pack pack;
        Errors errors = {0};
        if (!pack_load(&pack, (PackPaths){.folder = folders->items[i]}, &errors)) {
            char *name = text_escape(path_name(folders->items[i]));
            TEXT_COPY(broken.name, name);
            broken.first_error = error_brief(errors.kept.items);
            free(name);
        }
        pack_deinit(&pack);
        errors_deinit(&errors);
    }
    return broken;
}

// The packs that the editor has saved follow the one that was asked for.
static void list_saved_packs(Uplink *uplink) {
    char *shelf = folders_own_data("packs");
    Errors none_yet = {0};
    paths_deinit(&uplink->saved_packs);
    folder_list(shelf, "", &uplink->saved_packs, &none_yet);
    if (uplink->edited_pack) {
        ARRAY_PUSH(&uplink->saved_packs, text_format("%s", uplink->edited_pack));
    }
    uplink->pack.others = &uplink->saved_packs;
    uplink->connection.broken_pack = find_broken_pack(&uplink->saved_packs);
    errors_deinit(&none_yet);
    free(shelf);
}

static void keep_failure(Connection *connection, Errors *errors) {
    Buffer text = {0};
    errors_write(errors, &text);
    TEXT_COPY(connection->failure, buffer_text(&text));
    ARRAY_FREE(&text);
    errors_deinit(errors);
}

static bool start_host(Uplink *uplink, int32_t wanted, Address *address) {
    Errors errors = {0};
    list_saved_packs(uplink);
    for (int32_t number = 1; number <= SOLO_FOLDERS_MAX && !uplink->host; number++) {
        if (wanted == 0 || wanted == number) {
            errors_deinit(&errors);
            char *folder = uplink_solo_folder(number);
            uplink->host = host_start(folder, uplink->pack, &errors);
            uplink->connection.solo_folder = number;
            free(folder);
        }
    }
    if (uplink->host) {
        *address = host_address(uplink->host);
    }
    keep_failure(&uplink->connection, &errors);
    return uplink->host != NULL;
}

static int32_t adopt(Connection *connection, const Replay *replay, int32_t tick, const Join *join) {
    close_uplink(connection);
    Errors errors = {0};
    int32_t number = 0;
    bool adopted = false;
    while (!adopted && number < SOLO_FOLDERS_MAX) {
        errors_deinit(&errors);
        char *folder = uplink_solo_folder(++number);
        adopted = host_adopt(folder, replay, tick, join, &errors);
        free(folder);
    }
    keep_failure(connection, &errors);
    return adopted ? number : 0;
}

static bool accept_certificate(Connection *connection, Errors *errors) {
    bool accepted = session_accept_certificate(&uplink_of(connection)->session, errors);
    uplink_poll(connection);
    return accepted;
}

static bool open_uplink(Connection *connection, const Destination *destination) {
    Uplink *uplink = uplink_of(connection);
    close_uplink(connection);
    SessionOptions options = {.password = destination->password, .tls = destination->tls};
    if (destination->address && !address_parse(destination->address, &options.address)) {
        TEXT_COPY(connection->failure, "an address is HOST or HOST:PORT");
        return false;
    }
    if (!destination->address && !start_host(uplink, destination->solo_folder, &options.address)) {
        return false;
    }
    uv_update_time(&uplink->loop);
    session_open(&uplink->session, &uplink->loop, &options, hear);
    connection->solo = !destination->address;
    TEXT_COPY(connection->address, connection->solo ? "" : address_format(&options.address).text);
    connection->state = CONNECTION_CONNECTING;
    return true;
}

static const ConnectionCalls CALLS = {open_uplink, close_uplink, token_draw, accept_certificate,
                                      adopt};

Connection *uplink_create(PackPaths pack) {
    Uplink *uplink = NEW(Uplink);
    uplink->connection = (Connection){.calls = &CALLS, .viewer = &uplink->session.viewer};
    uplink->pack = pack;
    if (uv_loop_init(&uplink->loop) < 0) {
        abort();
    }
    return &uplink->connection;
}

void uplink_offer_pack(Connection *connection, const char *folder) {
    uplink_of(connection)->edited_pack = folder;
}

void uplink_poll(Connection *connection) {
    static const ConnectionState STATES[] = {[SESSION_CONNECTING] = CONNECTION_CONNECTING,
                                             [SESSION_CONNECTED] = CONNECTION_CONNECTED,
                                             [SESSION_RECONNECTING] = CONNECTION_RECONNECTING,
                                             [SESSION_ENDED] = CONNECTION_ENDED};
    Uplink *uplink = uplink_of(connection);
    uv_run(&uplink->loop, UV_RUN_NOWAIT);
    if (connection->state != CONNECTION_CLOSED) {
        session_flush(&uplink->session);
        connection->state = STATES[uplink->session.state];
        TEXT_COPY(connection->certificate, uplink->session.certificate.text);
        TEXT_COPY(connection->pinned, uplink->session.pin.certificate.text);
        live_match_advance(&connection->live, now_s());
    }
}

void uplink_destroy(Connection *connection) {
    Uplink *uplink = uplink_of(connection);
    close_uplink(connection);
    uv_run(&uplink->loop, UV_RUN_DEFAULT);
    uv_loop_close(&uplink->loop);
    paths_deinit(&uplink->saved_packs);
    free(uplink);
}
