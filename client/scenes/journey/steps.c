// The steps of a journey: taking one, and what each waits for.
#include "client/scenes/journey/steps.h"

#include "common/base/text.h"

static const double LIST_INTERVAL_S = 2;

void journey_go(Stage *stage, const char *name) {
    const SceneType *bound_for = stage->next ? stage->next : stage->scene->type;
    if (text_equal(bound_for->name, "loading")) {
        stage->after_loading = name;
    } else if (!text_equal(bound_for->name, name)) {
        stage_go(stage, name);
    }
}

void journey_go_home(Stage *stage) {
    journey_go(stage, stage->journey.from_list ? "join" : "title");
}

void journey_take_step(Stage *stage, JourneyStep step) {
    stage->journey.step = step;
    stage->journey.step_began_s = stage->ui->seconds;
}

bool journey_dial(Stage *stage, JourneyStep step) {
    Journey *journey = &stage->journey;
    Connection *connection = stage->connection;
    Ticket *ticket = &journey->ticket;
    ServerName *server = &ticket->server;
    journey_take_step(stage, step);
    journey->lists_asked = 0;
    server->tls |= journey->always_tls && *server->address;
    Destination destination = {*server->address ? server->address : NULL, journey->password,
                               server->tls, ticket->solo_folder};
    if (!connection->calls->open(connection, &destination)) {
        return false;
    }
    TEXT_COPY(server->address, connection->address);
    ticket->solo_folder = connection->solo_folder;
    return true;
}

void journey_stop(Stage *stage) {
    stage->connection->calls->close(stage->connection);
    stage->archive->calls->hold(stage->archive, NULL);
    stage->journey.after_replay = NULL;
    stage->journey.ticket_saved = false;
    journey_take_step(stage, JOURNEY_NONE);
}

static void remember_server(Stage *stage) {
    const ServerName *server = &stage->journey.ticket.server;
    if (*server->address) {
        journey_remember(stage, &(Memo){MEMO_SERVER, .server = *server});
    }
}

static void browse(Stage *stage) {
    Journey *journey = &stage->journey;
    Connection *connection = stage->connection;
    double now_s = stage->ui->seconds;
    bool due = journey->lists_asked == 0 || (connection->room_lists >= journey->lists_asked &&
                                             now_s - journey->listed_s >= LIST_INTERVAL_S);
    if (connection->state == CONNECTION_CONNECTED && due) {
        viewer_request(connection->viewer, &(Request){.kind = REQUEST_LIST});
        journey->lists_asked++;
        journey->listed_s = now_s;
    }
    if (connection->room_lists > 0 && !journey->from_list) {
        journey->from_list = true;
        remember_server(stage);
    }
}

static void stay_in_room(Stage *stage) {
    const Viewer *viewer = stage->connection->viewer;
    if (stage->connection->state == CONNECTION_CLOSED) {
        journey_stop(stage);
    } else if (viewer->in_room && viewer->welcome.seat != NO_SEAT) {
        ticket_keep(stage);
    }
}

static void arrive(Stage *stage) {
    Ticket *ticket = &stage->journey.ticket;
    Viewer *viewer = stage->connection->viewer;
    if (viewer->in_room) {
        ticket->join = viewer->join;
        TEXT_COPY(ticket->match, viewer->welcome.match);
        journey_take_step(stage, JOURNEY_IN_ROOM);
        stay_in_room(stage);
        remember_server(stage);
        rematch_propose(&stage->journey.rematch, viewer);
        stage->journey.rematch.wanted = false;
        journey_go(stage, journey_room_scene(stage));
    }
}

static void show_replay(Stage *stage) {
    journey_go(stage, stage->journey.after_replay);
    journey_stop(stage);
}

static void await_goodbye(Stage *stage) {
    if (stage->connection->state == CONNECTION_CONNECTED) {
        return;
    }
    if (stage->journey.rematch.wanted && stage->connection->solo) {
        journey_stop(stage);
        journey_join(stage, (Join){.intent = JOIN_CREATE});
    } else if (!stage->journey.after_replay) {
        journey_stop(stage);
    } else if (stage->connection->solo) {
        show_replay(stage);
    } else {
        journey_dial(stage, JOURNEY_FETCHING);
    }
}

static void fetch(Stage *stage) {
    Journey *journey = &stage->journey;
    Connection *connection = stage->connection;
    Download *download = &connection->download;
    if (download->state == DOWNLOAD_NONE && connection->state == CONNECTION_CONNECTED) {
        download_start(download, connection->viewer, journey->ticket.match,
                       journey->ticket.join.token);
    } else if (download->state == DOWNLOAD_FAILED) {
        connection->calls->close(connection);
        TEXT_COPY(connection->failure, ui_text(stage->ui, "closed.bad_server"));
    } else if (download->state == DOWNLOAD_DONE) {
        Errors errors = {0};
        if (stage->archive->calls->save_replay(journey->replay.text, buffer_bytes(&download->bytes),
                                               &errors)) {
            show_replay(stage);
        } else {
            connection->calls->close(connection);
            TEXT_COPY(connection->failure, errors.kept.items[0].message);
        }
        errors_deinit(&errors);
    }
}

void journey_update(Stage *stage) {
    static void (*const STEPS[JOURNEY_STEP_COUNT])(Stage *) = {
        [JOURNEY_BROWSING] = browse,      [JOURNEY_JOINING] = arrive,
        [JOURNEY_IN_ROOM] = stay_in_room, [JOURNEY_PARTING] = await_goodbye,
        [JOURNEY_FETCHING] = fetch,
    };
    if (STEPS[stage->journey.step]) {
        STEPS[stage->journey.step](stage);
    }
    journey_show_trouble(stage);
}
