// Teammates: their seats, cursors, ghosts and pings, and gifts, kicks and bots.
#include "client/scenes/match/captions.h"

static const int32_t GIFTS[] = {25, 100, 500};

void team_address(Scene *scene, const Event *event) {
    MatchScene *match = match_of(scene);
    Hand *hand = &match->hand;
    int32_t seat = event->widget->index;
    if (!seat_is_playing(&hand_view(hand)->seats[seat])) {
        hand_give(hand, (Command){.kind = COMMAND_ADD_BOT});
    } else if (seat != hand_seat(hand)) {
        match->addressed = seat;
    }
}

void team_dismiss(Scene *scene) {
    match_of(scene)->addressed = NO_SEAT;
}

void team_give(Scene *scene, const Event *event) {
    MatchScene *match = match_of(scene);
    int32_t gold = GIFTS[(size_t)event->widget->index % COUNT_OF(GIFTS)];
    if (hand_give(&match->hand, (Command){COMMAND_GIFT, gold, .other = match->addressed})) {
        ui_play(scene->ui, SOUND_COIN);
    }
}

void team_remove(Scene *scene) {
    MatchScene *match = match_of(scene);
    Hand *hand = &match->hand;
    int32_t seat = match->addressed;
    if (seat != NO_SEAT && hand_view(hand)->seats[seat].bot) {
        hand_give(hand, (Command){COMMAND_REMOVE_BOT, .other = seat});
    } else if (seat != NO_SEAT) {
        viewer_request(hand->connection->viewer, &(Request){REQUEST_KICK, .seat = seat});
    }
    team_dismiss(scene);
}

static void update_dialog(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    const Hand *hand = &match->hand;
    const Seat *seat = &hand_view(hand)->seats[match->addressed];
    Widget *name = match_widget(match, "player_name");
    widget_set_text(name, seat_text(ui, hand_view(hand), match->addressed).text);
    name->image = seat_badge(ui, match->addressed);
    widget_set_text(match_widget(match, "player_gold"),
                    TR(ui, "match.wallets", {"a", .number = seat->gold},
                       {"b", .number = hand_own_seat(hand)->gold}));
    for (int32_t i = 0; i < (int32_t)COUNT_OF(GIFTS); i++) {
        Widget *give = scene_item(&match->scene, "give", i);
        widget_set_text(give, TR(ui, "match.give", {"a", .number = GIFTS[i]}));
        give->disabled = hand_own_seat(hand)->gold < GIFTS[i];
    }
    Widget *kick = match_widget(match, "kick");
    kick->disabled = !viewer_is_host(hand->connection->viewer);
    widget_set_text(kick, seat->bot ? ui_text(ui, "match.remove_bot") : NULL);
}

void team_update(MatchScene *match) {
    const Hand *hand = &match->hand;
    const View *view = hand_view(hand);
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        Widget *card = scene_item(&match->scene, "seat", index);
        bool playing = seat_is_playing(&view->seats[index]);
        bool for_bot = index == view_open_seat(view) && viewer_is_host(hand->connection->viewer);
        card->selected = index == hand_seat(hand);
        card->hidden = view->seats[index].status == SEAT_EMPTY && !for_bot;
        card->disabled = hand_seat(hand) == NO_SEAT || !(playing || for_bot);
        widget_set_tooltip(card, playing && !card->selected && !card->disabled ? NULL : "");
    }
    if (match->addressed != NO_SEAT && !seat_is_playing(&view->seats[match->addressed])) {
        match->addressed = NO_SEAT;
    }
    match_widget(match, "player")->hidden = match->addressed == NO_SEAT;
    if (match->addressed != NO_SEAT) {
        update_dialog(match);
    }
}

static const char *doing_text(const Ui *ui, const Seat *seat) {
    const char *state = seat->status == SEAT_LEFT               ? "left"
                        : seat->status != SEAT_PRESENT          ? "away"
                        : seat->bot                             ? "bot"
                        : seat->ready                           ? "ready"
                        : seat->idle && seat->mode == MODE_IDLE ? "resting"
                                                                : MODE_NAMES[seat->mode];
    return named_text(ui, "match.seat_", state);
}

void team_paint_seat(MatchScene *match, const Widget *area, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const Hand *hand = &match->hand;
    const View *view = hand_view(hand);
    int32_t index = area->index % SEATS_MAX;
    const Seat *seat = &view->seats[index];
    Rect box = area->rect;
    if (index == view_open_seat(view) && viewer_is_host(hand->connection->viewer)) {
        draw_icon_text(list, ui, "plus", ui_text(ui, "match.add_bot"), box,
                       (TextStyle){15, COLOUR_QUIET, .align = ANCHOR_CENTRE});
        return;
    }
    draw_picture(list, seat_badge(ui, index),
                 rect_align(rect_cut_left(&box, 32), ANCHOR_LEFT, (Size){28, 28}), (Pose){0});
    Rect name = rect_cut_top(&box, box.height / 2);
    if (index == view_host(view) && view_person_count(view) > 1) {
        draw_picture(list, ui_sprite(ui, "icon/crown"), rect_cut_right(&name, 18), (Pose){0});
    }
    draw_text(list, ui,
              TR(ui, index == hand_seat(hand) ? "match.you" : "match.other",
                 {"a", .text = seat_text(ui, view, index).text}),
              name, (TextStyle){15, seat_colour(index), .align = ANCHOR_LEFT});
    NumberText gold = number_format(seat->gold, 0);
    draw_icon_text(list, ui, "coin", gold.text,
                   rect_cut_left(&box, 24 + text_width(ui, bytes_of_text(gold.text), 14)),
                   (TextStyle){14, COLOUR_GOLD, .align = ANCHOR_LEFT});
    draw_text(list, ui, doing_text(ui, seat), box,
              (TextStyle){14, seat->ready ? COLOUR_BETTER : COLOUR_QUIET, .align = ANCHOR_RIGHT});
}

static void draw_name(const MatchScene *match, int32_t seat, Spot at, DrawList *list) {
    draw_text_line(list, bytes_of_text(match_live(match)->company.names[seat].text), at, 14,
                   seat_colour(seat), true);
}

void team_above(const MatchScene *match, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const LiveMatch *live = match_live(match);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        const TeamCursor *cursor = &live->company.cursors[seat];
        if (!cursor->known || seat == hand_seat(&match->hand)) {
            continue;
        }
        if (cursor->told.ghost != NO_KIND) {
            Cell cell = {cursor->told.point.x / CELL, cursor->told.point.y / CELL};
            draw_ghost(match, cursor->told.ghost, cell, 0.55F, list);
        }
        Spot at = battlefield_spot(&match->field, cursor->shown);
        draw_sprite(list, ui_sprite(ui, "cursor/seat%d", seat + 1), at, (Pose){0});
        draw_name(match, seat, (Spot){at.x + 34, at.y + 28}, list);
    }
    ARRAY_EACH (ping, &live->company.pings) {
        Spot at = battlefield_spot(&match->field, ping->point);
        draw_sprite(list, ui_sprite(ui, "marker/ping"), at,
                    (Pose){.seconds = battlefield_idle_seconds(&match->field)});
        draw_name(match, ping->seat,
                  (Spot){at.x + match->field.cell / 3, at.y - match->field.cell / 2}, list);
    }
}
