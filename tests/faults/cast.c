// The players and spectators of a trial.
#include "common/base/text.h"
#include "tests/faults/trial.h"

enum {
    RETRIES_MAX = 2
};

static Actor *add_actor(Trial *trial, int32_t party, JoinIntent intent, int32_t arrives_within_ms) {
    Actor *actor = NEW(Actor);
    *actor = (Actor){
        .client = virtual_client_create(&trial->world, PASSWORD_MARKER),
        .intent = intent,
        .party = party,
        .arrives_ms = trial_within(trial, arrives_within_ms),
        .leaves_ms = NEVER_MS,
    };
    snprintf(actor->name, sizeof actor->name, "Actor %zu", trial->cast.count);
    snprintf(actor->room, sizeof actor->room, "room %d", party % 2);
    ARRAY_PUSH(&trial->cast, actor);
    return actor;
}

// Later parties use the names of earlier ones' rooms, which may still be open.
static void gather_party(Trial *trial, int32_t party, int32_t storm_ms) {
    static const JoinIntent OPENINGS[] = {JOIN_OPEN, JOIN_OPEN, JOIN_CREATE_PRIVATE, JOIN_QUICK};
    JoinIntent opening = OPENINGS[trial_below(trial, COUNT_OF(OPENINGS))];
    Actor *host = add_actor(trial, party, opening, party < 2 ? MS_PER_SECOND : storm_ms);
    host->starts_ms = host->arrives_ms + (uint64_t)trial_below(trial, 6 * MS_PER_SECOND);
    host->builds = trial_chance(trial, 70);
    for (int32_t guests = trial_below(trial, SEATS_MAX + 2); guests > 0; guests--) {
        JoinIntent intent = trial_chance(trial, 25) ? JOIN_SPECTATE : JOIN_EXISTING;
        Actor *guest =
            add_actor(trial, party, intent, trial_chance(trial, 30) ? storm_ms : 3 * MS_PER_SECOND);
        guest->inviter = host;
        guest->builds = host->builds;
        if (trial_chance(trial, 25)) {
            guest->leaves_ms = trial_within(trial, storm_ms);
        }
    }
}

void cast_gather(Trial *trial, int32_t storm_ms) {
    for (int32_t party = 0, parties = 2 + trial_below(trial, 2); party < parties; party++) {
        gather_party(trial, party, storm_ms);
    }
}

static void arrive(Actor *actor) {
    const Actor *inviter = actor->inviter;
    if (inviter && !inviter->client->viewer.was_welcomed) {
        actor->gone = inviter->gone;
        return;
    }
    actor->arrived = true;
    virtual_client_join(actor->client, actor->intent,
                        inviter ? inviter->client->viewer.join.room : actor->room, actor->name);
}

static void give(Actor *actor, CommandKind kind, int32_t value) {
    viewer_command(&actor->client->viewer, (Command){kind, .value = value});
}

// Many of these are refused, as they should be.
static void act_on_whim(Trial *trial, Actor *actor) {
    static const Command COMMANDS[] = {
        {.kind = COMMAND_PAUSE},          {COMMAND_SPEED, .value = 1},
        {COMMAND_SPEED, .value = 3},      {.kind = COMMAND_ADD_BOT},
        {.kind = COMMAND_REMOVE_BOT},     {COMMAND_GIFT, .value = 1},
        {COMMAND_GIFT, .value = 5},       {.kind = COMMAND_SELL},
        {COMMAND_TARGET, .value = 1},     {COMMAND_MODE, .value = 1},
        {COMMAND_RESIGN, .value = 0},     {.kind = COMMAND_UNDO},
        {COMMAND_AUTO_START, .value = 1},
    };
    static const Request REQUESTS[] = {
        {REQUEST_CHAT, .chat = CHAT_MARKER}, {.kind = REQUEST_CURSOR},       {.kind = REQUEST_PING},
        {REQUEST_CHOOSE_MAP, .map = 0},      {REQUEST_CHOOSE_MAP, .map = 1},
    };
    Viewer *viewer = &actor->client->viewer;
    if (trial_chance(trial, 30)) {
        viewer_request(viewer, &REQUESTS[trial_below(trial, COUNT_OF(REQUESTS))]);
        return;
    }
    Command command = COMMANDS[trial_below(trial, COUNT_OF(COMMANDS))];
    command.other = trial_below(trial, SEATS_MAX);
    command.cell = (Cell){trial_below(trial, 9), 2};
    viewer_command(viewer, command);
}

static void play(Trial *trial, Actor *actor) {
    Viewer *viewer = &actor->client->viewer;
    const Match *match = &viewer->view.match;
    const Seat *seat = &viewer->view.seats[viewer->welcome.seat];
    if (match->phase == PHASE_DEFEAT && match->retries < RETRIES_MAX && trial_chance(trial, 10)) {
        give(actor, COMMAND_RETRY, 0);
    } else if (match->pause != PAUSE_NONE && trial_chance(trial, 5)) {
        give(actor, COMMAND_RESUME, 0);
    } else if (seat->mode != MODE_IDLE) {
        give(actor, COMMAND_MODE, MODE_IDLE);
    } else if (trial->world.now_ms < actor->starts_ms || !trial_chance(trial, 30)) {
        return;
    } else if (actor->builds) {
        virtual_client_play(actor->client);
    } else if (!seat->ready && match->phase <= PHASE_BUILD) {
        give(actor, COMMAND_READY, true);
    }
}

// Nobody is turned away but for a reason that they would accept.
static void judge_parting(Trial *trial, const Actor *actor) {
    const Viewer *viewer = &actor->client->viewer;
    const Account *account = ledger_find(trial, viewer->welcome.match);
    CloseReason reason = viewer->close_reason;
    bool seatless = reason == CLOSE_SEAT_LOST || reason == CLOSE_MATCH_OVER;
    bool over = account && (account->was_over || ledger_is_finished(trial, account));
    bool fair = seatless && (actor->may_lose_seat || over);
    if (viewer->welcome.seat == NO_SEAT) {
        fair = reason == CLOSE_MATCH_OVER || reason == CLOSE_NO_SUCH_ROOM ||
               reason == CLOSE_ROOM_FULL || reason == CLOSE_STORAGE_FULL ||
               reason == CLOSE_UNATTENDED;
    }
    if (!fair && !(viewer->leaving && (reason == CLOSE_GOODBYE || CLOSE_TEXTS[reason].passing))) {
        TRIAL_FAIL(trial, actor->name, "it was turned away: %s", CLOSE_TEXTS[reason].name);
    }
}

static void check_seat(Trial *trial, const Actor *actor) {
    const Viewer *viewer = &actor->client->viewer;
    NameText name = name_text(&viewer->view.names[viewer->welcome.seat]);
    // The view is empty for a moment when the map changes.
    if (name.text[0] && !text_equal(name.text, actor->name)) {
        TRIAL_FAIL(trial, actor->name, "it sits in the seat of %s", name.text);
    }
}

// A spectator does not stay to watch an empty room.
static bool has_seen_enough(Trial *trial, const Actor *actor) {
    const View *view = &actor->client->viewer.view;
    return trial->world.now_ms >= actor->leaves_ms ||
           ((match_is_over(&view->match) || view_person_count(view) == 0) &&
            trial_chance(trial, 5));
}

static void act(Trial *trial, Actor *actor) {
    Viewer *viewer = &actor->client->viewer;
    // The server may have lost sight of it up to a silence before the viewer knows.
    int32_t patience_ms = trial->world.settings.grace_ms - 2 * MS_PER_SECOND;
    actor->may_lose_seat |=
        actor->seen_ms > 0 && trial->world.now_ms > actor->seen_ms + (uint64_t)patience_ms;
    // Its time away counts from the welcome, even if the connection broke before the first view.
    bool seen = viewer->in_room || (viewer->was_welcomed && actor->seen_ms == 0);
    actor->seen_ms = seen ? viewer->heard_ms : actor->seen_ms;
    if (!actor->client->link && !viewer_wants_to_return(viewer)) {
        actor->gone = true;
        judge_parting(trial, actor);
    } else if (viewer->leaving) {
        return;
    } else if (viewer->in_room && has_seen_enough(trial, actor)) {
        viewer_leave(viewer);
    } else if (viewer->welcome.seat != NO_SEAT && trial->stormy && trial_chance(trial, 8)) {
        act_on_whim(trial, actor);
    } else if (viewer->welcome.seat != NO_SEAT && viewer->in_room && viewer->pending.count == 0) {
        check_seat(trial, actor);
        play(trial, actor);
    }
}

bool cast_act(Trial *trial) {
    bool anyone = false;
    ARRAY_EACH (entry, &trial->cast) {
        Actor *actor = *entry;
        if (!actor->gone && actor->arrived) {
            act(trial, actor);
        } else if (!actor->gone && trial->world.now_ms >= actor->arrives_ms) {
            arrive(actor);
        }
        anyone |= !actor->gone;
    }
    return anyone;
}
