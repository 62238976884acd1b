// What can go wrong on a journey, and the ways on from there.
#include "client/scenes/journey/steps.h"
#include "common/base/text.h"

// A wait that is shorter than this would only flash its dialog.
static const double UNSEEN_WAIT_S = 0.3;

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

static bool is_seat_gone(const Stage *stage) {
    CloseReason reason = stage->connection->viewer->close_reason;
    return stage->connection->state == CONNECTION_ENDED &&
           (reason == CLOSE_MATCH_OVER || reason == CLOSE_SEAT_LOST || reason == CLOSE_KICKED);
}

void journey_show_trouble(Stage *stage) {
    bool troubled = stage->loading.finished && journey_trouble(stage) != TROUBLE_NONE;
    bool shown = stage->wanted_overlay && text_equal(stage->wanted_overlay->name, "trouble");
    if (troubled && !shown && is_seat_gone(stage)) {
        ticket_forget(stage);
    }
    if (troubled != shown) {
        stage_set_overlay(stage, troubled ? "trouble" : NULL);
    }
}

void journey_retry(Stage *stage) {
    JourneyStep step = stage->journey.step;
    step = step == JOURNEY_IN_ROOM ? JOURNEY_JOINING : step;
    if (journey_dial(stage, step) && step == JOURNEY_JOINING) {
        ticket_present(stage);
    }
}

void journey_give_up(Stage *stage) {
    Journey *journey = &stage->journey;
    // The list is worth going back to only if the server is there and would let us in.
    journey->from_list &= journey->step != JOURNEY_BROWSING &&
                          journey_trouble(stage) == TROUBLE_FAILED &&
                          !CLOSE_TEXTS[stage->connection->viewer->close_reason].passing;
    if (*journey->ticket.match) {
        journey_go_home(stage);
    }
    journey_stop(stage);
}
