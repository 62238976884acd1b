// Chat and notices, in the corner of the map.
#include "client/scenes/match/captions.h"

static const double LINE_S = 9;

void chat_open(Scene *scene) {
    Widget *field = scene_widget(scene, "say");
    field->hidden = false;
    screen_focus(&scene->screen, field);
}

void chat_send(Scene *scene) {
    chat_say(scene_viewer(scene), scene_widget(scene, "say"));
    screen_focus(&scene->screen, NULL);
}

void chat_update(MatchScene *match) {
    Widget *field = match_widget(match, "say");
    field->hidden = match->scene.screen.focused != field;
    match_widget(match, "chat")->disabled = hand_seat(&match->hand) == NO_SEAT;
}

// Newest at the bottom. While the player types, the old lines come back.
void chat_paint(MatchScene *match, const Widget *area, DrawList *list) {
    const float badge = 22;
    const Ui *ui = match->scene.ui;
    const LiveMatch *live = match_live(match);
    bool typing = !match_widget(match, "say")->hidden;
    Rect room = area->rect;
    room.height -= typing ? match_widget(match, "say")->rect.height + 4 : 0;
    for (size_t i = live->company.lines.count; i-- > 0;) {
        const ChatLine *line = &live->company.lines.items[i];
        TextStyle style = {16, line->kind == LINE_CHAT ? COLOUR_WHITE : COLOUR_SAND, .wrap = true};
        Phrase text = chat_line_text(ui, line);
        Size extent = text_extent(ui, text.text, room.width - badge - 20, style);
        Rect box = rect_align(room, ANCHOR_BOTTOM_LEFT,
                              (Size){extent.width + badge + 18, extent.height + 6});
        if (box.height > room.height || (!typing && live->now_s - line->at_s > LINE_S)) {
            break;
        }
        room.height -= box.height + 3;
        draw_rounded(list, box, 7, colour_faded(COLOUR_INK, 0.78F));
        box = rect_inset(box, 6, 3);
        draw_picture(
            list, line->seat == NO_SEAT ? ui_sprite(ui, "icon/chat") : seat_badge(ui, line->seat),
            rect_align(rect_cut_left(&box, badge), ANCHOR_LEFT, (Size){17, 17}), (Pose){0});
        draw_text(list, ui, text.text, box, style);
    }
}
