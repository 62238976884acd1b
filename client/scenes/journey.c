// The steps of a journey.
#include "client/scenes/journey.h"

#include <strings.h>

#include "client/scenes/stage.h"
#include "common/base/text.h"

static const double LIST_INTERVAL_S = 2;
// A wait that is shorter than this would only flash its dialog.
static const double UNSEEN_WAIT_S = 0.3;

static Card ticket_card(const Journey *journey) {
    return (Card){CARD_TICKET, .ticket = journey->ticket};
}

static void go(Stage *stage, const char *name) {
    const SceneType *bound_for = stage->next ? stage->next : stage->scene->type;
    if (text_equal(bound_for->name, "loading")) {
        stage->after_loading = name;
    } else if (!text_equal(bound_for->name, name)) {
        stage_go(stage, name);
    }
}

static void go_home(Stage *stage) {
    go(stage, stage->journey.from_list ? "join" : "title");
}

static void take_step(Stage *stage, JourneyStep step) {
    stage->journey.step = step;
    stage->journey.step_began_s = stage->ui->seconds;
}

static bool dial(Stage *stage, JourneyStep step) {
    Journey *journey = &stage->journey;
    Connection *connection = stage->connection;
    Ticket *ticket = &journey->ticket;
    ServerName *server = &ticket->server;
    take_step(stage, step);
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

static void stop(Stage *stage) {
    stage->connection->calls->close(stage->connection);
    stage->archive->calls->hold(stage->archive, NULL);
    stage->journey.after_replay = NULL;
    stage->journey.again = false;
    stage->journey.ticket_saved = false;
    take_step(stage, JOURNEY_NONE);
}

void journey_remember(Stage *stage, const Card *card) {
    Errors errors = {0};
    stage->archive->calls->save(card, &errors);
    stage_report(stage, "trouble.unsaved", &errors);
}

static void forget_ticket(Stage *stage) {
    Card card = ticket_card(&stage->journey);
    stage->archive->calls->forget(&card);
    stage->journey.ticket_saved = false;
}

void journey_aim(Stage *stage, ServerName server) {
    Journey *journey = &stage->journey;
    if (!text_equal(server.address, journey->ticket.server.address)) {
        *journey->password = '\0';
    }
    journey->ticket = (Ticket){.server = server};
    journey->from_list = false;
}

void journey_browse(Stage *stage) {
    stage->journey.from_list = false;
    *stage->journey.ticket.match = '\0';
    dial(stage, JOURNEY_BROWSING);
}

static bool is_same_room(const Ticket *a, const Ticket *b) {
    bool by_invite = a->join.room[0] == '#';
    return text_equal(a->server.address, b->server.address) &&
           (by_invite ? strcasecmp : strcmp)(a->join.room, b->join.room) == 0;
}

// Several people may have played in that room from this machine, so the name chooses among them.
static void take_old_token(Stage *stage) {
    Ticket *ticket = &stage->journey.ticket;
    Cards cards = {0};
    stage->archive->calls->list(stage->archive, CARD_TICKET, &cards);
    const Card *old = NULL;
    ARRAY_EACH (card, &cards) {
        if (is_same_room(&card->ticket, ticket) &&
            (!old || text_equal(card->ticket.join.name, ticket->join.name))) {
            old = card;
        }
    }
    if (old && stage->archive->calls->hold(stage->archive, old)) {
        ticket->join.token = old->ticket.join.token;
    }
    ARRAY_FREE(&cards);
}

static void ask_for_seat(Stage *stage) {
    Card card = ticket_card(&stage->journey);
    stage->archive->calls->hold(stage->archive, &card);
    stage->journey.ticket_saved = false;
    viewer_join(stage->connection->viewer, &card.ticket.join);
}

static void sign(Stage *stage, Join *join) {
    const char *usual = stage->ui->settings.name;
    join->token = stage->connection->calls->draw_token();
    if (!*join->name) {
        TEXT_COPY(join->name, *usual ? usual : ui_text(stage->ui, "match.nameless"));
    }
}

bool journey_join(Stage *stage, Join join) {
    sign(stage, &join);
    stage->journey.ticket = (Ticket){stage->journey.ticket.server, .join = join};
    if (!dial(stage, JOURNEY_JOINING)) {
        return false;
    }
    if (join.intent == JOIN_OPEN || join.intent == JOIN_EXISTING) {
        take_old_token(stage);
    }
    ask_for_seat(stage);
    return true;
}

void journey_play_alone(Stage *stage) {
    if (stage->journey.step != JOURNEY_JOINING) {
        journey_aim(stage, (ServerName){0});
        journey_join(stage, (Join){.intent = JOIN_CREATE});
    }
}

void journey_continue(Stage *stage, const Ticket *ticket) {
    journey_aim(stage, ticket->server);
    stage->journey.ticket = *ticket;
    stage->journey.ticket.join.intent = JOIN_RETURN;
    if (dial(stage, JOURNEY_JOINING)) {
        ask_for_seat(stage);
    }
}

void journey_play_from(Stage *stage, const Replay *replay, int32_t tick) {
    Connection *connection = stage->connection;
    Card card = {CARD_TICKET, .ticket = {.adopted = true, .join.intent = JOIN_RETURN}};
    Join *join = &card.ticket.join;
    sign(stage, join);
    snprintf(join->room, sizeof join->room, "solo-%s", hash_format(card_id(&card)).text);
    card.ticket.solo_folder = connection->calls->adopt(connection, replay, tick, join);
    if (card.ticket.solo_folder > 0) {
        journey_continue(stage, &card.ticket);
    } else {
        stage_notify(stage, TR(stage->ui, "replay.unplayable",
                               {"reason", .text = ui_cause(stage->ui, connection->failure).text}));
    }
}

static void part(Stage *stage) {
    Viewer *viewer = stage->connection->viewer;
    if (stage->journey.step == JOURNEY_IN_ROOM) {
        if (viewer->view.match.phase == PHASE_LOBBY || match_is_over(&viewer->view.match)) {
            forget_ticket(stage);
        }
        viewer_leave(viewer);
        take_step(stage, JOURNEY_PARTING);
    }
}

void journey_leave(Stage *stage) {
    stage->journey.again = false;
    part(stage);
    go_home(stage);
}

void journey_play_again(Stage *stage) {
    if (*stage->journey.ticket.server.address) {
        stage->journey.from_list = true;
        journey_leave(stage);
    } else if (stage->journey.step == JOURNEY_IN_ROOM) {
        stage->journey.again = true;
        part(stage);
    }
}

void journey_wind_up(Stage *stage) {
    if (match_is_over(&stage->connection->viewer->view.match)) {
        part(stage);
    }
}

void journey_leave_for_replay(Stage *stage, const char *scene) {
    if (stage->journey.step == JOURNEY_IN_ROOM) {
        stage->journey.after_replay = scene;
        stage->journey.replay = stage->archive->calls->replay_path(&stage->journey.ticket);
        part(stage);
    }
}

const char *journey_room_scene(const Stage *stage) {
    const Match *match = &stage->connection->viewer->view.match;
    return match->phase == PHASE_LOBBY ? "lobby" : match_is_over(match) ? "results" : "match";
}

static void remember_server(Stage *stage) {
    const ServerName *server = &stage->journey.ticket.server;
    if (*server->address) {
        journey_remember(stage, &(Card){CARD_SERVER, .server = *server});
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
    Journey *journey = &stage->journey;
    const Viewer *viewer = stage->connection->viewer;
    Ticket *ticket = &journey->ticket;
    if (stage->connection->state == CONNECTION_CLOSED) {
        stop(stage);
    } else if (viewer->in_room && viewer->welcome.seat != NO_SEAT &&
               !(journey->ticket_saved && text_equal(ticket->map, viewer->content->map.name))) {
        TEXT_COPY(ticket->map, viewer->content->map.name);
        Card card = ticket_card(journey);
        journey_remember(stage, &card);
        journey->ticket_saved = true;
    }
}

static void arrive(Stage *stage) {
    Ticket *ticket = &stage->journey.ticket;
    const Viewer *viewer = stage->connection->viewer;
    if (viewer->in_room) {
        ticket->join = viewer->join;
        TEXT_COPY(ticket->match, viewer->welcome.match);
        take_step(stage, JOURNEY_IN_ROOM);
        stay_in_room(stage);
        remember_server(stage);
        go(stage, journey_room_scene(stage));
    }
}

static void show_replay(Stage *stage) {
    go(stage, stage->journey.after_replay);
    stop(stage);
}

static void await_goodbye(Stage *stage) {
    if (stage->connection->state == CONNECTION_CONNECTED) {
        return;
    }
    if (stage->journey.again) {
        stop(stage);
        journey_play_alone(stage);
    } else if (!stage->journey.after_replay) {
        stop(stage);
    } else if (stage->connection->solo) {
        show_replay(stage);
    } else {
        dial(stage, JOURNEY_FETCHING);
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

static Trouble trouble_of_ending(const Viewer *viewer) {
    switch (viewer->close_reason) {
    case CLOSE_PASSWORD:
        return TROUBLE_PASSWORD;
    case CLOSE_PIN_CHANGED:
        return TROUBLE_CERTIFICATE;
    case CLOSE_MATCH_OVER: // No news to one who is looking at its results.
        return match_is_over(&viewer->view.match) ? TROUBLE_NONE : TROUBLE_FAILED;
    default:
        return TROUBLE_FAILED;
    }
}

Trouble journey_trouble(const Stage *stage) {
    const Journey *journey = &stage->journey;
    const Connection *connection = stage->connection;
    if (journey->step == JOURNEY_NONE ||
        (journey->step == JOURNEY_PARTING && !journey->after_replay)) {
        return TROUBLE_NONE;
    }
    switch (connection->state) {
    case CONNECTION_CLOSED:
        return TROUBLE_FAILED;
    case CONNECTION_ENDED:
        return trouble_of_ending(connection->viewer);
    case CONNECTION_RECONNECTING:
        return TROUBLE_RECONNECTING;
    default:
        break;
    }
    bool arrived = journey->step == JOURNEY_IN_ROOM || connection->room_lists > 0;
    bool brief = stage->ui->seconds - journey->step_began_s < UNSEEN_WAIT_S;
    return arrived || brief ? TROUBLE_NONE : TROUBLE_WAITING;
}

void journey_retry(Stage *stage) {
    JourneyStep step = stage->journey.step;
    step = step == JOURNEY_IN_ROOM ? JOURNEY_JOINING : step;
    if (dial(stage, step) && step == JOURNEY_JOINING) {
        ask_for_seat(stage);
    }
}

static bool is_seat_gone(const Stage *stage) {
    CloseReason reason = stage->connection->viewer->close_reason;
    return stage->connection->state == CONNECTION_ENDED &&
           (reason == CLOSE_MATCH_OVER || reason == CLOSE_SEAT_LOST || reason == CLOSE_KICKED);
}

void journey_give_up(Stage *stage) {
    Journey *journey = &stage->journey;
    // The list is worth going back to only if the server is there and would let us in.
    journey->from_list &= journey->step != JOURNEY_BROWSING &&
                          journey_trouble(stage) == TROUBLE_FAILED &&
                          !CLOSE_TEXTS[stage->connection->viewer->close_reason].passing;
    if (*journey->ticket.match) {
        go_home(stage);
    }
    stop(stage);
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
    bool troubled = stage->loading.finished && journey_trouble(stage) != TROUBLE_NONE;
    bool shown = stage->wanted_overlay && text_equal(stage->wanted_overlay->name, "trouble");
    if (troubled && !shown && is_seat_gone(stage)) {
        forget_ticket(stage);
    }
    if (troubled != shown) {
        stage_set_overlay(stage, troubled ? "trouble" : NULL);
    }
}
