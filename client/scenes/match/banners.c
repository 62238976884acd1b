// Passing words: the match's turns, pauses, refusals, and hints for a first match.
#include "client/scenes/match/match.h"

static const double HERALD_S = 2.2;
static const double REFUSAL_S = 3;

enum {
    TAUGHT_AFTER_WAVE = 3
};

// Fits a label that is anchored by its middle around its text. NULL hides it.
static void show(MatchScene *match, const char *name, const char *text) {
    const float padding = 64;
    Widget *label = match_widget(match, name);
    label->hidden = !text;
    if (text && label->parent) {
        widget_set_text(label, text);
        Rect room = layout_place(&label->spec, label->parent->rect, 0);
        float width =
            text_width(match->scene.ui, bytes_of_text(text), (float)label->spec.size) + padding;
        label->rect =
            rect_align(room, ANCHOR_CENTRE, (Size){fminf(room.width, width), room.height});
    }
}

// In the sidebar, where it hides nothing of the map, and as tall as its text. NULL hides it.
static void show_advice(MatchScene *match, const char *text) {
    const float padding = 28;
    Widget *label = match_widget(match, "guide");
    label->hidden = !text;
    if (text && label->parent) {
        widget_set_text(label, text);
        Rect room = label->parent->rect;
        Size extent = text_extent(match->scene.ui, text, room.width - padding,
                                  (TextStyle){(float)label->spec.size, .wrap = true});
        label->rect = rect_align(room, ANCHOR_BOTTOM, (Size){room.width, extent.height + padding});
    }
}

static void update_herald(MatchScene *match) {
    static const char *const KEYS[] = {[HERALD_NONE] = NULL,
                                       [HERALD_WAVE] = "match.wave_number",
                                       [HERALD_BOSS_WAVE] = "match.boss_wave",
                                       [HERALD_CLEARED] = "match.cleared"};
    const Theatre *theatre = &match_live(match)->theatre;
    const Match *shown = &theatre_view(theatre)->match;
    const char *key =
        theatre->now_s - theatre->herald.at_s < HERALD_S ? KEYS[theatre->herald.kind] : NULL;
    if (match_is_over(shown)) {
        key = shown->phase == PHASE_VICTORY ? "match.victory" : "match.defeat";
    }
    show(match, "herald",
         key ? TR(match->scene.ui, key, {"a", .number = theatre->herald.wave}) : NULL);
}

static void update_votes(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    const View *view = hand_view(&match->hand);
    Ballot ballot = ballot_of(view);
    Buffer text = {0};
    if (view->match.pause != PAUSE_NONE) {
        buffer_printf(
            &text, "%s",
            TR(ui, view->match.pause == PAUSE_ASKED ? "match.paused_by" : "match.paused_waiting",
               {"a", .text = seat_text(ui, view, view->match.pauser).text},
               {"b", .text = ui_key_name(ui, ACTION_PAUSE).text}));
    }
    Vote vote = view->match.pause == PAUSE_NONE ? VOTE_RESIGN : VOTE_RESUME;
    if (ballot.votes[vote] > 0) {
        buffer_printf(
            &text, " %s",
            TR(ui, vote == VOTE_RESUME ? "match.resume_votes" : "match.resign_votes",
               {"a", .number = ballot.votes[vote]},
               {"b", .number = vote == VOTE_RESUME ? ballot_half(&ballot) : ballot.voters}));
    }
    show(match, "votes",
         text.count > 0 && match->hand.mode != MODE_ASK ? buffer_text(&text) : NULL);
    ARRAY_FREE(&text);
}

static const char *hint_key(const MatchScene *match) {
    const Hand *hand = &match->hand;
    const View *view = hand_view(hand);
    if (match->scene.ui->settings.taught || hand_seat(hand) == NO_SEAT ||
        view->match.phase != PHASE_BUILD || hand->mode != MODE_IDLE) {
        return NULL;
    }
    int32_t top_level = 0;
    ROWS_EACH (ally, &view->allies) {
        if (ally->owner == hand_seat(hand)) {
            top_level = max32(top_level, match->content->allies.items[ally->kind].level);
        }
    }
    if (top_level == 0) {
        return "match.hint_hire";
    }
    if (view->match.wave == 0) {
        return "match.hint_start";
    }
    return top_level == 1 && view->match.wave < TAUGHT_AFTER_WAVE ? "match.hint_upgrade"
                                                                  : "match.hint_next";
}

void banners_update(MatchScene *match, const char *guide) {
    Ui *ui = match->scene.ui;
    const LiveMatch *live = match_live(match);
    const Hand *hand = &match->hand;
    const View *view = hand_view(hand);
    // One who joins late is taught too.
    ROWS_EACH (ally, &view->allies) {
        ui->settings.taught |=
            view->match.wave > TAUGHT_AFTER_WAVE && ally->owner == hand_seat(hand);
    }
    bool refused =
        live->refused.refusal != REFUSAL_NONE && live->now_s - live->refused.at_s < REFUSAL_S;
    const char *advice = guide ? guide : hint_key(match);
    show(match, "refusal", refused ? refusal_text(ui, live->refused.refusal) : NULL);
    show_advice(match,
                advice ? TR(ui, advice, {"a", .text = ui_key_name(ui, ACTION_BACK).text}) : NULL);
    update_herald(match);
    update_votes(match);
}
