// The results: how the match ended, who did what, and where to go from here.
#include "client/scenes/battlefield/wardrobe.h"
#include "client/scenes/menus/wave_chart.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

enum {
    STARS_MAX = 3
};

typedef struct {
    Scene scene;
    View view; // Its own copy, as fetching the replay empties the connection.
} ResultsScene;

static ResultsScene *results_of(Scene *scene) {
    return CONTAINER_OF(scene, ResultsScene, scene);
}

// For a victory: one, two with half the lives left, and three with nine in ten.
static int32_t stars_of(const View *view, const Content *content) {
    int64_t tenths = (int64_t)view->match.lives * 10 / view_starting_lives(view, content);
    return view->match.phase != PHASE_VICTORY ? 0 : 1 + (tenths >= 5) + (tenths >= 9);
}

static void show_outcome(Scene *scene, const View *view, const Content *content) {
    const Ui *ui = scene->ui;
    bool won = view->match.phase == PHASE_VICTORY;
    Widget *banner = scene_widget(scene, "banner");
    widget_set_text(banner, outcome_text(ui, &view->match));
    if (won) {
        TEXT_COPY(banner->spec.skin, "banner_victory");
    }
    banner->colour = won ? COLOUR_GOLD : COLOUR_PARCHMENT;
    scene_widget(scene, "house")->image =
        ui_sprite(ui, "house/%d", won || was_resigned(&view->match) ? 1 : HOUSE_STATES);
    for (int32_t star = 0; star < STARS_MAX; star++) {
        scene_item(scene, "star", star)->colour =
            star < stars_of(view, content) ? 0 : colour_faded(COLOUR_INK, 0.8F);
    }
    const char *difficulty = content->difficulties.items[view->match.difficulty].name;
    widget_set_text(scene_widget(scene, "terms"),
                    TR(ui, view->match.retries > 0 ? "results.terms_retried" : "results.terms",
                       {"map", .text = pack_text(ui, content->map.name)},
                       {"difficulty", .text = pack_text(ui, difficulty)},
                       {"retries", .number = view->match.retries}));
}

static void show_totals(Scene *scene, const View *view) {
    const Ui *ui = scene->ui;
    int32_t earned = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        earned = amount_add(earned, view->seats[seat].earned);
    }
    const struct {
        const char *icon, *key;
        NumberText figure;
    } tiles[] = {
        {"wave", "results.wave", number_format(view->match.wave, 0)},
        {"coin", "results.gold", grouped_text(earned)},
        {"heart", "results.lives", number_format(view->match.lives, 0)},
        {"reload", "results.time", duration_text(view->tick)},
    };
    for (int32_t i = 0; i < (int32_t)COUNT_OF(tiles); i++) {
        scene_item(scene, "figure", i)->image = ui_sprite(ui, "icon/%s", tiles[i].icon);
        widget_set_text(scene_item(scene, "figure", i), tiles[i].figure.text);
        widget_set_text(scene_item(scene, "caption", i), ui_text(ui, tiles[i].key));
    }
}

static void add_heading(const Ui *ui, Widget *list, const char *icon, const char *first,
                        const char *second) {
    char *text = text_format("%s\t%s\t%s\t%s", ui_text(ui, first), ui_text(ui, second),
                             ui_text(ui, "results.kills"), ui_text(ui, "results.damage"));
    widget_add_row(list, (Row){text, ui_sprite(ui, "icon/%s", icon), COLOUR_GOLD});
    free(text);
}

static void show_players(Scene *scene, const View *view) {
    Widget *list = scene_widget(scene, "players");
    add_heading(scene->ui, list, "crown", "results.player", "results.earned");
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        const Seat *seat = &view->seats[index];
        Deeds deeds = view_deeds(view, index);
        if (seat->status != SEAT_EMPTY) {
            char *text =
                text_format("%s\t%s\t%s\t%s", seat_text(scene->ui, view, index).text,
                            grouped_text(seat->earned).text, grouped_text(deeds.kills).text,
                            grouped_text(deeds.damage).text);
            widget_add_row(list, (Row){text, seat_badge(scene->ui, index), seat_colour(index)});
            free(text);
        }
    }
    // The chart gets the room that a smaller team leaves.
    int32_t spare = (1 + SEATS_MAX - (int32_t)list->rows.count) * list->spec.row_height;
    WidgetSpec *chart = &scene_widget(scene, "chart_frame")->spec;
    list->spec.height -= spare;
    chart->y -= spare;
    chart->height += spare;
    screen_arrange(&scene->screen);
}

static int most_damage_first(const void *a, const void *b) {
    int32_t first = ((const Ally *)a)->damage;
    int32_t second = ((const Ally *)b)->damage;
    return (first < second) - (first > second);
}

static void show_allies(Scene *scene, const View *view, const Content *content) {
    Widget *list = scene_widget(scene, "allies");
    add_heading(scene->ui, list, "damage", "results.ally", "results.owner");
    TABLE_OF(Ally) ranked = {0};
    ROWS_COPY(&ranked, &view->allies);
    if (ranked.count > 0) {
        qsort(ranked.items, (size_t)ranked.count, sizeof(Ally), most_damage_first);
    }
    ROWS_EACH (ally, &ranked) {
        const AllyKind *kind = &content->allies.items[ally->kind];
        char *text = text_format("%s\t%s\t%s\t%s", pack_text(scene->ui, kind->name),
                                 seat_text(scene->ui, view, ally->owner).text,
                                 grouped_text(ally->kills).text, grouped_text(ally->damage).text);
        widget_add_row(list,
                       (Row){text, ally_costume(scene->ui, kind).idle, seat_colour(ally->owner)});
        free(text);
    }
    free(ranked.items);
}

static void record_best(Scene *scene, const View *view, const Content *content) {
    Memo now = {MEMO_BEST, .best = best_of(view, content)};
    Memo before = now;
    bool beaten = scene->stage->archive->calls->find(&before) ? best_beats(&now.best, &before.best)
                                                              : now.best.wave > 0;
    if (beaten) {
        journey_remember(scene->stage, &now);
    }
    Widget *label = scene_widget(scene, "best");
    label->hidden = before.best.wave == 0;
    widget_set_text(label, beaten ? NULL : best_text(scene->ui, &before.best).text);
}

static void enter(Scene *scene) {
    const Connection *connection = scene->stage->connection;
    const Viewer *viewer = connection->viewer;
    View *view = &results_of(scene)->view;
    if (!viewer->content || !match_is_over(&viewer->view.match)) {
        return;
    }
    view_copy(view, &viewer->view);
    show_outcome(scene, view, viewer->content);
    show_totals(scene, view);
    show_players(scene, view);
    show_allies(scene, view, viewer->content);
    bool played = viewer->welcome.seat != NO_SEAT;
    if (played && !scene->stage->journey.ticket.adopted) {
        record_best(scene, view, viewer->content);
    }
    scene_widget(scene, "watch")->hidden = !played;
    // A solo match's replay is on this machine already.
    scene_widget(scene, "download")->hidden = !played || connection->solo;
    // After a defeat the main button retries, and a lesser one plays again.
    bool lost = view->match.phase == PHASE_DEFEAT;
    Widget *retry = scene_widget(scene, "retry");
    retry->hidden = !played || !lost;
    Widget *again = scene_widget(scene, lost ? "afresh" : "again");
    again->hidden = !played;
    widget_set_tooltip(again, ui_text(scene->ui, connection->solo ? "results.again_tip"
                                                                  : "results.again_online_tip"));
    screen_focus(&scene->screen, retry->hidden ? scene_widget(scene, "back") : retry);
}

static void show_votes(Scene *scene, const Viewer *viewer) {
    Ballot ballot = ballot_of(&viewer->view);
    Widget *retry = scene_widget(scene, "retry");
    int32_t own = viewer->welcome.seat;
    retry->selected = own != NO_SEAT && viewer->view.seats[own].vote == VOTE_RETRY;
    int32_t needed = ballot_half(&ballot);
    widget_set_text(retry, needed > 1 ? TR(scene->ui, "results.retry_votes",
                                           {"votes", .number = ballot.votes[VOTE_RETRY]},
                                           {"needed", .number = needed})
                                      : NULL);
}

static void update(Scene *scene) {
    Stage *stage = scene->stage;
    const Viewer *viewer = stage->connection->viewer;
    bool present = viewer->in_room && stage->journey.step == JOURNEY_IN_ROOM;
    scene_widget(scene, "retry")->disabled = !present;
    if (present && match_is_over(&viewer->view.match) &&
        match_is_over(&results_of(scene)->view.match)) {
        show_votes(scene, viewer);
    } else if (present) {
        stage_go(stage, journey_room_scene(stage));
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    wave_chart_draw(list, scene->ui, &results_of(scene)->view, area->rect, scene->screen.pointer);
}

static void leave(Scene *scene) {
    view_clear(&results_of(scene)->view);
}

static void retry(Scene *scene) {
    viewer_command(scene_viewer(scene), (Command){.kind = COMMAND_RETRY});
}

static void play_again(Scene *scene) {
    journey_play_again(scene->stage);
}

static void watch(Scene *scene) {
    journey_leave_for_replay(scene->stage, "replay");
}

static void download(Scene *scene) {
    journey_leave_for_replay(scene->stage, "replays");
}

static void go_back(Scene *scene) {
    journey_leave(scene->stage);
}

static const SceneAction ACTIONS[] = {{"retry", .press = retry},  {"again", .press = play_again},
                                      {"watch", .press = watch},  {"download", .press = download},
                                      {"back", .press = go_back}, {0}};

const SceneType RESULTS_SCENE = {.name = "results",
                                 .size = sizeof(ResultsScene),
                                 .actions = ACTIONS,
                                 .enter = enter,
                                 .update = update,
                                 .draw = draw,
                                 .leave = leave};
