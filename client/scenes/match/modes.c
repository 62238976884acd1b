// The state table of the player's modes, and the input that they share.
#include "client/scenes/match/match.h"

typedef struct {
    void (*pick)(MatchScene *match, Cell cell, bool again); // A click on the map, or Enter.
    MapPainter *beneath;
    MapPainter *above;
    const char *guide;
} ModeControls;

static void open_shop(MatchScene *match) {
    hand_set_mode(&match->hand, MODE_SELECT);
    if (match->hand.mode == MODE_SELECT && match->scene.ui->keyboard_in_use) {
        match_widget(match, "shop")->hidden = false;
        screen_focus(&match->scene.screen, match_widget(match, "card"));
    }
}

static void pick_to_look(MatchScene *match, Cell cell, bool again) {
    (void)again;
    Hand *hand = &match->hand;
    bool occupied = hand_ally_at(hand, cell) != NULL;
    if (!occupied && map_tile(&match->content->map, cell) == TILE_SITE) {
        open_shop(match);
    } else {
        hand_set_mode(hand, MODE_IDLE);
    }
    hand->marking = occupied || hand->mode == MODE_SELECT;
    hand->marked = cell;
}

static void pick_to_place(MatchScene *match, Cell cell, bool again) {
    Hand *hand = &match->hand;
    if (hand_give(hand, (Command){COMMAND_BUILD, hand->ghost, .cell = cell}) && !again) {
        hand_set_mode(hand, MODE_IDLE);
    }
}

static void pick_to_remove(MatchScene *match, Cell cell, bool again) {
    if (hand_give(&match->hand, (Command){COMMAND_SELL, .cell = cell}) && !again) {
        hand_set_mode(&match->hand, MODE_IDLE);
    }
}

// Asking is a dialog, which takes all the input itself.
static const ModeControls MODES[MODE_COUNT] = {
    [MODE_IDLE] = {pick_to_look, idle_beneath, NULL, NULL},
    [MODE_SELECT] = {pick_to_look, select_beneath, NULL, "match.guide_select"},
    [MODE_PLACE] = {pick_to_place, place_beneath, place_above, "match.guide_place"},
    [MODE_REMOVE] = {pick_to_remove, remove_beneath, remove_above, "match.guide_remove"},
    [MODE_ASK] = {NULL, NULL, NULL, NULL},
};

static void toggle(Scene *scene, SeatMode mode) {
    Hand *hand = &match_of(scene)->hand;
    hand_set_mode(hand, hand->mode == mode ? MODE_IDLE : mode);
    screen_focus(&scene->screen, NULL);
}

void modes_toggle_asking(Scene *scene) {
    toggle(scene, MODE_ASK);
}

void modes_toggle_removing(Scene *scene) {
    toggle(scene, MODE_REMOVE);
}

static void pick(MatchScene *match, const Event *event) {
    if (MODES[match->hand.mode].pick) {
        MODES[match->hand.mode].pick(match, hand_cell(&match->hand), event->shift);
    }
}

static void handle_pointer(MatchScene *match, const Event *event) {
    Hand *hand = &match->hand;
    battlefield_look_around(&match->field, event, POINTER_SECONDARY);
    bool on_map = event->widget == match_widget(match, "map") && match->field.content;
    hand_point(hand, on_map ? battlefield_point(&match->field, event->at) : (Point){-1, -1});
    if (event->kind != EVENT_POINTER_DOWN) {
        return;
    }
    if (event->button == POINTER_SECONDARY || !hand->pointing) {
        hand_set_mode(hand, MODE_IDLE);
    } else if (event->button == POINTER_MIDDLE || event->control) {
        hand_ping(hand);
    } else {
        pick(match, event);
    }
}

// The keys that have no button in view to press.
static void handle_key(MatchScene *match, const Event *event) {
    Hand *hand = &match->hand;
    Action action = event_action(event);
    if (action >= ACTION_ALLY_1) {
        shop_choose(match, (int32_t)(action - ACTION_ALLY_1));
    } else if (action == ACTION_BACK) {
        hand_set_mode(hand, hand->mode == MODE_IDLE && !hand->marking ? MODE_ASK : MODE_IDLE);
    } else if (action == ACTION_CONFIRM) {
        hand->pointing = true;
        pick(match, event);
    } else if (action == ACTION_SHOP && hand->mode == MODE_SELECT) {
        shop_turn_page(&match->scene);
    } else if (action == ACTION_SHOP) {
        open_shop(match);
    } else if (action == ACTION_UPGRADE_A || action == ACTION_UPGRADE_B) {
        inspector_upgrade(&match->scene, event);
    } else if (action == ACTION_READY) {
        hud_ready(&match->scene);
    } else if (action == ACTION_PING) {
        hand_ping(hand);
    }
}

void modes_handle(MatchScene *match, const Event *event) {
    Action action = event_action(event);
    Nav nav = event_nav(event);
    Cell step = {(action == ACTION_CURSOR_RIGHT) - (action == ACTION_CURSOR_LEFT),
                 (action == ACTION_CURSOR_DOWN) - (action == ACTION_CURSOR_UP)};
    if (event_is_pointer(event)) {
        handle_pointer(match, event);
    } else if (step.x != 0 || step.y != 0) {
        hand_step(&match->hand, step);
        battlefield_reveal(&match->field, match->hand.point);
    } else if (action == ACTION_NONE && (nav == NAV_PAGE_UP || nav == NAV_PAGE_DOWN)) {
        battlefield_zoom(&match->field, battlefield_spot(&match->field, match->hand.point),
                         nav == NAV_PAGE_UP);
    } else if (!event->repeat) {
        handle_key(match, event);
    }
}

void modes_update(MatchScene *match) {
    Hand *hand = &match->hand;
    const Screen *screen = &match->scene.screen;
    // Escape takes the keyboard from the shop without the scene hearing of it.
    if (hand->mode == MODE_SELECT && match->shop_had_focus && !screen->focused &&
        match->scene.ui->keyboard_in_use) {
        hand_set_mode(hand, MODE_IDLE);
    }
    match->shop_had_focus = hand->mode == MODE_SELECT && screen->focused;
    match_widget(match, "ask")->hidden = hand->mode != MODE_ASK;
    match_widget(match, "remove")->selected = hand->mode == MODE_REMOVE;
    banners_update(match, MODES[hand->mode].guide);
}

void modes_paint_map(MatchScene *match, const Widget *area, DrawList *list) {
    const ModeControls *mode = &MODES[match->hand.mode];
    const Theatre *theatre = &match_live(match)->theatre;
    battlefield_fit(&match->field, match->scene.ui, theatre->content, area->rect, list);
    battlefield_draw_ground(&match->field, list);
    if (mode->beneath) {
        mode->beneath(match, list);
    }
    battlefield_draw_match(&match->field, theatre, list);
    if (mode->above) {
        mode->above(match, list);
    }
    team_above(match, list);
}
