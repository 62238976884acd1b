// Lives, gold and the wave; readiness, speed and pause; and the menu.
#include "client/scenes/match/match.h"

enum {
    SPEED_OFFERED_MAX = 3,
    INCOME_SCALE_ONE = PERCENT * PERCENT,
};

static void give(Scene *scene, CommandKind kind, int32_t value) {
    hand_give(&match_of(scene)->hand, (Command){kind, .value = value});
}

static const Seat *own_seat(Scene *scene) {
    return hand_own_seat(&match_of(scene)->hand);
}

void hud_ready(Scene *scene) {
    give(scene, COMMAND_READY, !own_seat(scene)->ready);
}

void hud_auto_start(Scene *scene) {
    give(scene, COMMAND_AUTO_START, !own_seat(scene)->auto_start);
}

void hud_resign(Scene *scene) {
    give(scene, COMMAND_RESIGN, own_seat(scene)->vote != VOTE_RESIGN);
}

void hud_pause(Scene *scene) {
    bool paused = hand_view(&match_of(scene)->hand)->match.pause != PAUSE_NONE;
    give(scene, paused ? COMMAND_RESUME : COMMAND_PAUSE, 0);
}

void hud_speed(Scene *scene) {
    const Hand *hand = &match_of(scene)->hand;
    int32_t speed = max32(1, hand_view(hand)->match.speed);
    bool at_most = speed >= min32(SPEED_OFFERED_MAX, hand->connection->viewer->welcome.max_speed) ||
                   hand_check(hand, (Command){COMMAND_SPEED, .value = speed + 1}) != REFUSAL_NONE;
    // At the lowest speed, asking for more at least brings the reason why not.
    give(scene, COMMAND_SPEED, at_most && speed > 1 ? 1 : speed + 1);
}

void hud_leave(Scene *scene) {
    journey_give_up(scene->stage);
}

void hud_volume(Scene *scene, const Event *event) {
    Settings *settings = &scene->ui->settings;
    bool music = event->widget == scene_widget(scene, "music");
    *(music ? &settings->music_percent : &settings->effects_percent) = event->widget->value;
}

static Phrase ready_caption(const MatchScene *match) {
    const Ui *ui = match->scene.ui;
    const Hand *hand = &match->hand;
    const View *view = hand_view(hand);
    Ballot ballot = ballot_of(view);
    const char *key = ballot.voters > 1 ? "match.ready" : "match.start";
    int64_t figure = view->match.wave + 1;
    if (hand_seat(hand) == NO_SEAT) {
        key = "match.spectating";
    } else if (hand_own_seat(hand)->ready) {
        key = "match.waiting";
        figure = ballot.ready;
    } else if (view->match.wave >= view_last_wave(view, match->content)) {
        key = "match.next_none";
    } else if (view->match.phase == PHASE_BATTLE) {
        key = view->match.spawning ? "match.arriving" : "match.call_early";
        figure = (int64_t)view_early_bonus(view, match->content) *
                 view_income_scale(view, match->content) / INCOME_SCALE_ONE;
    }
    return phrase_fill(
        ui_text(ui, key),
        (const Argument[]){{"a", .number = figure}, {"b", .number = ballot.voters}, {0}});
}

static void update_ready(MatchScene *match) {
    const Hand *hand = &match->hand;
    const LiveMatch *live = match_live(match);
    Widget *button = match_widget(match, "ready");
    Phrase caption = ready_caption(match);
    int32_t due = view_next_wave_tick(hand_view(hand));
    double ticks = fmax(0, due - play_clock_server_tick(&live->clock, live->now_s));
    widget_set_text(button,
                    due == 0 ? caption.text
                             : TR(match->scene.ui, "match.countdown", {"a", .text = caption.text},
                                  {"b", .number = (int64_t)ceil(ticks / TICKS_PER_SECOND)}));
    button->selected = hand_own_seat(hand)->ready;
    button->disabled =
        match_is_over(&hand_view(hand)->match) ||
        hand_check(hand, (Command){COMMAND_READY, .value = !button->selected}) != REFUSAL_NONE;
    bool pays =
        hand_view(hand)->match.phase == PHASE_BATTLE && !button->selected && !button->disabled;
    button->image = pays ? ui_sprite(match->scene.ui, "icon/coin") : NULL;
}

// The votes to resign or else, for a friend who comes late, the way into a private room.
static void update_menu_note(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    Ballot ballot = ballot_of(hand_view(&match->hand));
    const char *invite = scene_viewer(&match->scene)->welcome.invite;
    Widget *note = match_widget(match, "ask_votes");
    if (ballot.votes[VOTE_RESIGN] > 0) {
        widget_set_text(note,
                        TR(ui, "match.resign_votes", {"a", .number = ballot.votes[VOTE_RESIGN]},
                           {"b", .number = ballot.voters}));
    } else {
        widget_set_text(note, *invite ? TR(ui, "match.invite", {"code", .text = invite}) : "");
    }
}

static void update_menu(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    match_widget(match, "music")->value = ui->settings.music_percent;
    match_widget(match, "effects")->value = ui->settings.effects_percent;
    Widget *resign = match_widget(match, "resign");
    resign->disabled = hand_seat(&match->hand) == NO_SEAT;
    widget_set_text(resign, hand_own_seat(&match->hand)->vote == VOTE_RESIGN
                                ? ui_text(ui, "match.unresign")
                                : NULL);
    update_menu_note(match);
}

// The player may have rebound a key, so the layout cannot name it.
static void name_keys(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    ARRAY_EACH (widget, &match->scene.screen.widgets) {
        if (widget->spec.key != ACTION_NONE && *widget->spec.tooltip) {
            widget_set_tooltip(widget, TR(ui, "match.with_key",
                                          {"a", .text = ui_text(ui, widget->spec.tooltip)},
                                          {"b", .text = ui_key_name(ui, widget->spec.key).text}));
        }
    }
}

void hud_update(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    const Hand *hand = &match->hand;
    const Theatre *theatre = &match_live(match)->theatre;
    const Match *latest = &hand_view(hand)->match;
    const View *shown = theatre_view(theatre);
    bool seated = hand_seat(hand) != NO_SEAT;
    widget_set_number(match_widget(match, "lives"), shown->match.lives);
    match_widget(match, "lives")->colour = theatre->now_s - theatre->leaked_s < 1 ? COLOUR_RED : 0;
    widget_set_number(match_widget(match, "gold"), hand_own_seat(hand)->gold);
    match_widget(match, "gold")->hidden = !seated;
    widget_set_text(match_widget(match, "wave"),
                    TR(ui, latest->endless ? "match.wave_number" : "match.wave",
                       {"a", .number = shown->match.wave},
                       {"b", .number = view_last_wave(shown, match->content)}));
    Widget *pause = match_widget(match, "pause");
    Widget *speed = match_widget(match, "speed");
    Widget *auto_start = match_widget(match, "auto_start");
    pause->disabled = speed->disabled = auto_start->disabled = !seated;
    pause->selected = latest->pause != PAUSE_NONE;
    pause->image = pause->selected ? ui_sprite(ui, "icon/play") : NULL;
    widget_set_text(speed, TR(ui, "match.speed", {"a", .number = max32(1, latest->speed)}));
    auto_start->selected = hand_own_seat(hand)->auto_start;
    auto_start->image = auto_start->selected ? ui_sprite(ui, "icon/check") : NULL;
    update_ready(match);
    update_menu(match);
    name_keys(match);
}
