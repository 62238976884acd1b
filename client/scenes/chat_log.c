// Wording, drawing and sending lines of chat.
#include "client/scenes/chat_log.h"

#include "client/scenes/battlefield/wardrobe.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

Phrase chat_line_text(const Ui *ui, const ChatLine *line) {
    static const char *const KEYS[] = {[LINE_CHAT] = "match.said",
                                       [LINE_JOINED] = "match.joined",
                                       [LINE_AWAY] = "match.away",
                                       [LINE_LEFT] = "match.left"};
    static const char *const NOTICE_KEYS[NOTICE_COUNT] = {
        [NOTICE_OPERATOR] = "match.notice_operator",
        [NOTICE_RECORDING_FAILS] = "match.notice_recording_fails",
        [NOTICE_RECORDING_WORKS] = "match.notice_recording_works",
        [NOTICE_CHAT_TOO_OFTEN] = "match.notice_chat_too_often",
    };
    const char *key = line->kind == LINE_NOTICE ? NOTICE_KEYS[line->notice] : KEYS[line->kind];
    NameText name = player_text(ui, line->name);
    const Argument parts[] = {{"a", .text = name.text}, {"b", .text = line->text}, {0}};
    return phrase_fill(ui_text(ui, key), parts);
}

void chat_log_draw(DrawList *list, const Ui *ui, const Company *company, Rect area) {
    float bottom = area.y + area.height;
    for (size_t i = company->lines.count; i-- > 0;) {
        const ChatLine *line = &company->lines.items[i];
        Phrase phrase = chat_line_text(ui, line);
        TextStyle style = {16, line->kind == LINE_CHAT ? seat_colour(line->seat) : COLOUR_STONE,
                           .wrap = true};
        float height =
            fminf(area.height, text_extent(ui, phrase.text, area.width, style).height + 4);
        bottom -= height;
        if (bottom < area.y - 1) {
            break;
        }
        draw_text(list, ui, phrase.text, (Rect){area.x, bottom, area.width, height}, style);
    }
}

bool chat_say(Viewer *viewer, Widget *field) {
    Request request = {.kind = REQUEST_CHAT};
    TEXT_COPY(request.chat, widget_text(field));
    widget_set_text(field, "");
    if (*request.chat && viewer->in_room && text_letter_count(request.chat) <= CHAT_LETTERS_MAX) {
        viewer_request(viewer, &request);
    }
    return *request.chat;
}

void chat_log_describe(const Ui *ui, const Company *company, Buffer *out) {
    ARRAY_EACH (line, &company->lines) {
        buffer_printf(out, "line %s\n", chat_line_text(ui, line).text);
    }
}
