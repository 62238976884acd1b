// Cursors, pings and chat.
#include "client/model/company.h"

#include <math.h>

#include "common/base/text.h"

static const double CURSOR_GLIDE_S = 0.06;

static ChatLine *add_line(Company *company, ChatLineKind kind, int32_t seat, double now_s) {
    if (company->lines.count == CHAT_LINES_MAX) {
        ARRAY_REMOVE(&company->lines, 0, 1);
    }
    ARRAY_PUSH(&company->lines, (ChatLine){.kind = kind, .seat = seat, .at_s = now_s});
    ChatLine *line = &company->lines.items[company->lines.count - 1];
    if (seat != NO_SEAT) {
        line->name = company->names[seat];
    }
    return line;
}

void company_hear(Company *company, const Message *message, double now_s) {
    int32_t seat = message->seat;
    if (message->kind == MESSAGE_NOTICE) {
        ChatLine *line = add_line(company, LINE_NOTICE, NO_SEAT, now_s);
        line->notice = message->notice.kind;
        TEXT_COPY(line->text, message->notice.text);
    } else if (seat < 0 || seat >= SEATS_MAX) {
        return;
    } else if (message->kind == MESSAGE_CHAT) {
        ChatLine *line = add_line(company, LINE_CHAT, seat, now_s);
        TEXT_COPY(line->text, message->chat);
    } else if (message->kind == MESSAGE_CURSOR) {
        TeamCursor *cursor = &company->cursors[seat];
        Point shown = cursor->known ? cursor->shown : message->cursor.point;
        *cursor = (TeamCursor){true, message->cursor, shown};
    } else if (message->kind == MESSAGE_PING) {
        if (company->pings.count == PINGS_MAX) {
            ARRAY_REMOVE(&company->pings, 0, 1);
        }
        ARRAY_PUSH(&company->pings, (Ping){seat, message->ping, now_s});
    }
}

void company_count(Company *company, const View *view, bool aloud, double now_s) {
    static const ChatLineKind LINES[] = {[SEAT_EMPTY] = LINE_LEFT,
                                         [SEAT_PRESENT] = LINE_JOINED,
                                         [SEAT_AWAY] = LINE_AWAY,
                                         [SEAT_AWAITED] = LINE_AWAY,
                                         [SEAT_LEFT] = LINE_LEFT};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        SeatStatus was = company->statuses[seat];
        SeatStatus is = company->statuses[seat] = view->seats[seat].status;
        if (is != SEAT_EMPTY && (is != was || !aloud)) {
            company->names[seat] = name_text(&view->names[seat]);
        }
        if (aloud && LINES[is] != LINES[was]) {
            add_line(company, LINES[is], seat, now_s);
        }
        company->cursors[seat].known &= seat_has_person(&view->seats[seat]);
    }
}

static int32_t glide(int32_t from, int32_t to, double share) {
    return (int32_t)lround(from + ((double)to - from) * share);
}

void company_advance(Company *company, double now_s, double step_s) {
    double share = 1 - exp(-step_s / CURSOR_GLIDE_S);
    for (TeamCursor *cursor = company->cursors; cursor < company->cursors + SEATS_MAX; cursor++) {
        cursor->shown.x = glide(cursor->shown.x, cursor->told.point.x, share);
        cursor->shown.y = glide(cursor->shown.y, cursor->told.point.y, share);
    }
    while (company->pings.count > 0 && now_s - company->pings.items[0].at_s >= PING_SECONDS) {
        ARRAY_REMOVE(&company->pings, 0, 1);
    }
}

void company_deinit(Company *company) {
    ARRAY_FREE(&company->pings);
    ARRAY_FREE(&company->lines);
    *company = (Company){0};
}
