// The ticket that leads back to the seat, on disk and at the door.
#include <strings.h>

#include "client/scenes/journey/steps.h"
#include "common/base/text.h"

static Memo ticket_memo(const Journey *journey) {
    return (Memo){MEMO_TICKET, .ticket = journey->ticket};
}

void journey_remember(Stage *stage, const Memo *memo) {
    Errors errors = {0};
    stage->archive->calls->save(memo, &errors);
    stage_report(stage, "trouble.unsaved", &errors);
}

void ticket_sign(Stage *stage, Join *join) {
    const char *usual = stage->ui->settings.name;
    join->token = stage->connection->calls->draw_token();
    if (!*join->name) {
        TEXT_COPY(join->name, *usual ? usual : ui_text(stage->ui, "match.nameless"));
    }
}

static bool is_same_room(const Ticket *a, const Ticket *b) {
    bool by_invite = a->join.room[0] == '#';
    return text_equal(a->server.address, b->server.address) &&
           (by_invite ? strcasecmp : strcmp)(a->join.room, b->join.room) == 0;
}

// Several people may have played in that room from this machine, so the name chooses among them.
void ticket_take_old_token(Stage *stage) {
    Ticket *ticket = &stage->journey.ticket;
    Memos memos = {0};
    stage->archive->calls->list(stage->archive, MEMO_TICKET, &memos);
    const Memo *old = NULL;
    ARRAY_EACH (memo, &memos) {
        if (is_same_room(&memo->ticket, ticket) &&
            (!old || text_equal(memo->ticket.join.name, ticket->join.name))) {
            old = memo;
        }
    }
    if (old && stage->archive->calls->hold(stage->archive, old)) {
        ticket->join.token = old->ticket.join.token;
    }
    ARRAY_FREE(&memos);
}

void ticket_present(Stage *stage) {
    Memo memo = ticket_memo(&stage->journey);
    stage->archive->calls->hold(stage->archive, &memo);
    stage->journey.ticket_saved = false;
    viewer_join(stage->connection->viewer, &memo.ticket.join);
}

void ticket_keep(Stage *stage) {
    Journey *journey = &stage->journey;
    const char *map = stage->connection->viewer->content->map.name;
    if (!journey->ticket_saved || !text_equal(journey->ticket.map, map)) {
        TEXT_COPY(journey->ticket.map, map);
        Memo memo = ticket_memo(journey);
        journey_remember(stage, &memo);
        journey->ticket_saved = true;
    }
}

void ticket_forget(Stage *stage) {
    Memo memo = ticket_memo(&stage->journey);
    stage->archive->calls->forget(&memo);
    stage->journey.ticket_saved = false;
}
