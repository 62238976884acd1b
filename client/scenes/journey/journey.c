// Setting out for a room, and leaving it.
#include "client/scenes/journey/steps.h"
#include "common/base/text.h"

void journey_aim(Stage *stage, ServerName server) {
    Journey *journey = &stage->journey;
    if (!text_equal(server.address, journey->ticket.server.address)) {
        *journey->password = '\0';
    }
    journey->ticket = (Ticket){.server = server};
    journey->from_list = journey->rematch.wanted = false;
}

void journey_browse(Stage *stage) {
    stage->journey.from_list = false;
    *stage->journey.ticket.match = '\0';
    journey_dial(stage, JOURNEY_BROWSING);
}

bool journey_join(Stage *stage, Join join) {
    ticket_sign(stage, &join);
    stage->journey.ticket = (Ticket){stage->journey.ticket.server, .join = join};
    if (!journey_dial(stage, JOURNEY_JOINING)) {
        return false;
    }
    if (join.intent == JOIN_OPEN || join.intent == JOIN_EXISTING) {
        ticket_take_old_token(stage);
    }
    ticket_present(stage);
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
    if (journey_dial(stage, JOURNEY_JOINING)) {
        ticket_present(stage);
    }
}

void journey_play_from(Stage *stage, const Replay *replay, int32_t tick) {
    Connection *connection = stage->connection;
    Memo memo = {MEMO_TICKET, .ticket = {.adopted = true, .join.intent = JOIN_RETURN}};
    Join *join = &memo.ticket.join;
    ticket_sign(stage, join);
    snprintf(join->room, sizeof join->room, "solo-%s", hash_format(memo_id(&memo)).text);
    memo.ticket.solo_folder = connection->calls->adopt(connection, replay, tick, join);
    if (memo.ticket.solo_folder > 0) {
        journey_continue(stage, &memo.ticket);
    } else {
        stage_notify(stage, TR(stage->ui, "replay.unplayable",
                               {"reason", .text = ui_cause(stage->ui, connection->failure).text}));
    }
}

static void part(Stage *stage) {
    Viewer *viewer = stage->connection->viewer;
    if (stage->journey.step == JOURNEY_IN_ROOM) {
        if (viewer->view.match.phase == PHASE_LOBBY || match_is_over(&viewer->view.match)) {
            ticket_forget(stage);
        }
        viewer_leave(viewer);
        journey_take_step(stage, JOURNEY_PARTING);
    }
}

void journey_leave(Stage *stage) {
    stage->journey.rematch.wanted = false;
    part(stage);
    journey_go_home(stage);
}

void journey_play_again(Stage *stage) {
    Journey *journey = &stage->journey;
    if (journey->step == JOURNEY_IN_ROOM) {
        journey->rematch = rematch_of(stage->connection->viewer);
        part(stage);
    }
    if (*journey->ticket.server.address) {
        journey->from_list = true;
        journey_go_home(stage);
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
