// The match scene: its life, and which part answers for which widget.
#include "client/scenes/match/match.h"

#include "common/base/text.h"

// Long enough to see the last blow and read the banner.
static const float OUTCOME_S = 2.5F;

// Says whether there is a match to show.
static bool follow_connection(MatchScene *match) {
    Connection *connection = match->scene.stage->connection;
    const Viewer *viewer = connection->viewer;
    bool shown = connection_has_match(connection);
    if (shown && match->content != viewer->content) {
        hand_init(&match->hand, connection);
        theatre_take_cues(&connection->live.theatre);
        match->shop_page = 0;
        match->addressed = NO_SEAT;
    }
    match->content = shown ? viewer->content : NULL;
    return shown;
}

static void follow_phase(MatchScene *match) {
    Stage *stage = match->scene.stage;
    const Match *latest = &hand_view(&match->hand)->match;
    bool over =
        match_is_over(latest) && match_is_over(&theatre_view(&match_live(match)->theatre)->match);
    match->over_s = over ? match->over_s + stage->step_seconds : 0;
    if (over) {
        hand_set_mode(&match->hand, MODE_IDLE);
        match->addressed = NO_SEAT;
    }
    bool in_lobby = latest->phase == PHASE_LOBBY && stage->connection->viewer->in_room;
    if ((match->over_s > OUTCOME_S || in_lobby) && !stage->next) {
        stage_go(stage, journey_room_scene(stage));
    }
}

static void update(Scene *scene) {
    MatchScene *match = match_of(scene);
    bool shown = follow_connection(match);
    scene_widget(scene, "match")->hidden = !shown;
    if (!shown) {
        return;
    }
    follow_phase(match);
    hand_update(&match->hand);
    modes_update(match);
    hud_update(match);
    shop_update(match);
    inspector_update(match);
    team_update(match);
    chat_update(match);
    battlefield_play_cues(scene->ui, &match_live(match)->theatre);
}

// The connection may have changed since the last update.
static bool is_current(const MatchScene *match) {
    return match->content && match->content == match->scene.stage->connection->viewer->content;
}

static void handle(Scene *scene, const Event *event) {
    if (is_current(match_of(scene))) {
        modes_handle(match_of(scene), event);
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    static const struct {
        const char *name;
        MatchPainter *paint;
    } AREAS[] = {
        {"map", modes_paint_map},        {"card_face", shop_paint_card},
        {"details", shop_paint_details}, {"ally", inspector_paint_ally},
        {"seat_face", team_paint_seat},  {"upgrade_face", inspector_paint_upgrade},
        {"lines", chat_paint},
    };
    for (size_t i = 0; i < COUNT_OF(AREAS) && is_current(match_of(scene)); i++) {
        if (text_equal(AREAS[i].name, area->spec.name)) {
            AREAS[i].paint(match_of(scene), area, list);
        }
    }
}

static void leave(Scene *scene) {
    battlefield_deinit(&match_of(scene)->field);
}

static void describe_allies(const MatchScene *match, Buffer *out) {
    int32_t count = 0;
    ROWS_EACH (ally, &hand_view(&match->hand)->allies) {
        buffer_printf(out, "ally %d %d %s %s\n", ally->cell.x, ally->cell.y,
                      match->content->allies.items[ally->kind].id,
                      TARGETING_NAMES[ally->targeting]);
        count++;
    }
    buffer_printf(out, "allies %d\n", count);
}

static void describe(const Scene *scene, Buffer *out) {
    const MatchScene *match = (const MatchScene *)scene;
    if (!is_current(match)) {
        return;
    }
    const Hand *hand = &match->hand;
    const View *shown = theatre_view(&match_live(match)->theatre);
    int32_t enemies = 0;
    ROWS_EACH (enemy, &shown->enemies) {
        enemies++;
    }
    const Battlefield *field = &match->field;
    Rect first = canvas_to_window(
        &scene->ui->canvas, (Rect){field->origin.x, field->origin.y, field->cell, field->cell});
    buffer_printf(out, "phase %s\nwave %d\nenemies %d\nmode %s\nserver_mode %s\npointing %d %d\n",
                  PHASE_NAMES[shown->match.phase], shown->match.wave, enemies,
                  MODE_NAMES[hand->mode], MODE_NAMES[hand_own_seat(hand)->mode], hand_cell(hand).x,
                  hand_cell(hand).y);
    buffer_printf(out, "first_cell at %ld %ld %ld %ld\n", lroundf(first.x), lroundf(first.y),
                  lroundf(first.width), lroundf(first.height));
    describe_allies(match, out);
    chat_log_describe(scene->ui, &match_live(match)->company, out);
}

static const SceneAction ACTIONS[] = {
    {"ready", .press = hud_ready},
    {"pause", .press = hud_pause},
    {"speed", .press = hud_speed},
    {"auto_start", .press = hud_auto_start},
    {"resign", .press = hud_resign},
    {"leave", .press = hud_leave},
    {"volume", .run = hud_volume},
    {"menu", .press = modes_toggle_asking},
    {"remove", .press = modes_toggle_removing},
    {"card", .run = shop_click},
    {"more", .press = shop_turn_page},
    {"upgrade", .run = inspector_upgrade},
    {"target", .press = inspector_target},
    {"undo", .press = inspector_undo},
    {"sell", .press = inspector_sell},
    {"close", .press = inspector_close},
    {"seat", .run = team_address},
    {"dismiss", .press = team_dismiss},
    {"give", .run = team_give},
    {"kick", .press = team_remove},
    {"chat", .press = chat_open},
    {"say", .press = chat_send},
    {0},
};

const SceneType MATCH_SCENE = {.name = "match",
                               .size = sizeof(MatchScene),
                               .actions = ACTIONS,
                               .event = handle,
                               .update = update,
                               .draw = draw,
                               .leave = leave,
                               .describe = describe};
