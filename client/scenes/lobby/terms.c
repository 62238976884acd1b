// The map and the difficulty, which the host chooses.
#include "client/scenes/lobby/lobby.h"

static void show_best(Scene *scene, const Viewer *viewer) {
    Memo memo = {MEMO_BEST, .best = best_of(&viewer->view, viewer->content)};
    if (memo_id(&memo) != lobby_scene_of(scene)->best_shown) {
        lobby_scene_of(scene)->best_shown = memo_id(&memo);
        bool found = scene->stage->archive->calls->find(&memo);
        Widget *label = scene_widget(scene, "best");
        widget_set_text(label, found ? best_text(scene->ui, &memo.best).text : NULL);
        label->colour = found ? COLOUR_GOLD : 0;
    }
}

static void show_maps(Scene *scene, const Viewer *viewer) {
    const Ui *ui = scene->ui;
    const Map *chosen = &viewer->content->map;
    Widget *map = scene_widget(scene, "map");
    widget_clear_rows(map);
    ARRAY_EACH (offer, &viewer->maps) {
        widget_add_row(map, (Row){.text = pack_text(ui, offer->name)});
    }
    map->value = viewer->map_index;
    if (map->value < 0) {
        map->value = (int32_t)map->rows.count;
        widget_add_row(map, (Row){.text = pack_text(ui, chosen->name)});
    }
    map->disabled = !viewer_is_host(viewer);
    widget_set_text(scene_widget(scene, "about"), pack_text(ui, chosen->about));
}

static void show_difficulty(Scene *scene, const Viewer *viewer) {
    const Ui *ui = scene->ui;
    const Content *content = viewer->content;
    const Match *match = &viewer->view.match;
    Widget *difficulty = scene_widget(scene, "difficulty");
    Widget *endless = scene_widget(scene, "endless");
    widget_clear_rows(difficulty);
    ARRAY_EACH (level, &content->difficulties) {
        widget_add_row(difficulty, (Row){.text = pack_text(ui, level->name)});
    }
    // Until the server answers, the widgets keep what the player chose.
    if (viewer->pending.count == 0) {
        difficulty->value = match->difficulty;
        endless->value = match->endless;
    }
    const Difficulty *level = &content->difficulties.items[match->difficulty];
    widget_set_tooltip(difficulty,
                       TR(ui, "lobby.difficulty_tip", {"health", .number = level->health_percent},
                          {"gold", .number = level->gold_percent},
                          {"lives", .number = view_starting_lives(&viewer->view, content)}));
    difficulty->disabled = endless->disabled = !viewer_is_host(viewer);
}

static void show_broken_pack(Scene *scene) {
    const BrokenPack *pack = &scene->stage->connection->broken_pack;
    Widget *label = scene_widget(scene, "broken_pack");
    label->hidden = !*pack->name;
    widget_set_text(label, TR(scene->ui, "lobby.broken_pack", {"pack", .text = pack->name},
                              {"reason", .text = pack->first_error.text}));
}

void terms_update(Scene *scene, const Viewer *viewer) {
    show_maps(scene, viewer);
    show_difficulty(scene, viewer);
    show_best(scene, viewer);
    show_broken_pack(scene);
}

void terms_choose_map(Scene *scene, const Event *event) {
    lobby_scene_ask(scene, (Request){REQUEST_CHOOSE_MAP, .map = event->widget->value});
}

void terms_choose_difficulty(Scene *scene, const Event *event) {
    lobby_scene_give(scene, (Command){COMMAND_DIFFICULTY, .value = event->widget->value});
}

void terms_choose_endless(Scene *scene, const Event *event) {
    lobby_scene_give(scene, (Command){COMMAND_ENDLESS, .value = event->widget->value});
}
