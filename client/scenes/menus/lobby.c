// The lobby: the terms of the match, who plays it, and their chat.
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/chat_log.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

typedef struct {
    Scene scene;
    Battlefield field;
    Hash best_shown; // The id of the card that was last looked up.
    double refusal_told_s;
} LobbyScene;

static LobbyScene *lobby_of(Scene *scene) {
    return CONTAINER_OF(scene, LobbyScene, scene);
}

static Viewer *viewer_of(const Scene *scene) {
    return scene->stage->connection->viewer;
}

static bool is_host(const Viewer *viewer) {
    return viewer->welcome.seat != NO_SEAT && viewer->welcome.seat == view_host(&viewer->view);
}

static bool may(const Viewer *viewer, Command command) {
    int32_t seat = viewer->welcome.seat;
    return seat != NO_SEAT &&
           command_check(&viewer->view, viewer->content, seat, command) == REFUSAL_NONE;
}

// Enter starts, or readies a guest.
static void focus_main_button(Scene *scene) {
    const Viewer *viewer = viewer_of(scene);
    const char *name = is_host(viewer)                   ? "start"
                       : viewer->welcome.seat == NO_SEAT ? "back"
                                                         : "ready";
    screen_focus(&scene->screen, scene_widget(scene, name));
}

static void show_best(Scene *scene, const Viewer *viewer) {
    Card card = {CARD_BEST, .best = best_of(&viewer->view, viewer->content)};
    if (card_id(&card) != lobby_of(scene)->best_shown) {
        lobby_of(scene)->best_shown = card_id(&card);
        bool found = scene->stage->archive->calls->find(&card);
        Widget *label = scene_widget(scene, "best");
        widget_set_text(label, found ? best_text(scene->ui, &card.best).text : NULL);
        label->colour = found ? COLOUR_GOLD : 0;
    }
}

static void show_terms(Scene *scene, const Viewer *viewer) {
    const Ui *ui = scene->ui;
    const Content *content = viewer->content;
    Widget *map = scene_widget(scene, "map");
    Widget *difficulty = scene_widget(scene, "difficulty");
    Widget *endless = scene_widget(scene, "endless");
    widget_clear_rows(map);
    ARRAY_EACH (offer, &viewer->maps) {
        widget_add_row(map, (Row){.text = pack_text(ui, offer->name)});
    }
    map->value = viewer->map_index;
    if (map->value < 0) {
        map->value = (int32_t)map->rows.count;
        widget_add_row(map, (Row){.text = pack_text(ui, content->map.name)});
    }
    widget_clear_rows(difficulty);
    ARRAY_EACH (level, &content->difficulties) {
        widget_add_row(difficulty, (Row){.text = pack_text(ui, level->name)});
    }
    // Until the server answers, the widgets keep what the player chose.
    if (viewer->pending.count == 0) {
        difficulty->value = viewer->view.match.difficulty;
        endless->value = viewer->view.match.endless;
    }
    const Difficulty *level = &content->difficulties.items[viewer->view.match.difficulty];
    widget_set_tooltip(difficulty,
                       TR(ui, "lobby.difficulty_tip", {"health", .number = level->health_percent},
                          {"gold", .number = level->gold_percent},
                          {"lives", .number = view_starting_lives(&viewer->view, content)}));
    map->disabled = difficulty->disabled = endless->disabled = !is_host(viewer);
    widget_set_text(scene_widget(scene, "about"), pack_text(ui, content->map.about));
    show_best(scene, viewer);
}

typedef struct {
    const char *key;
    const char *icon;
    Colour colour;
} SeatBadge;

static SeatBadge standing_of(const View *view, int32_t index) {
    const Seat *seat = &view->seats[index];
    return seat->bot                      ? (SeatBadge){"lobby.bot", "bot", COLOUR_FROST}
           : seat->status != SEAT_PRESENT ? (SeatBadge){"lobby.away", "pause", COLOUR_EMBER}
           : seat->ready                  ? (SeatBadge){"lobby.is_ready", "check", COLOUR_GRASS}
           : index == view_host(view)     ? (SeatBadge){"lobby.host", "crown", COLOUR_GOLD}
                                          : (SeatBadge){"lobby.not_ready", "", COLOUR_STONE};
}

static void show_seat(Scene *scene, const Viewer *viewer, int32_t index) {
    const Ui *ui = scene->ui;
    const View *view = &viewer->view;
    const Seat *seat = &view->seats[index];
    bool taken = seat_is_playing(seat);
    bool own = index == viewer->welcome.seat;
    scene_item(scene, "seat", index)->selected = own;
    Widget *badge = scene_item(scene, "badge", index);
    badge->image = seat_badge(ui, index);
    badge->colour = taken ? 0 : colour_faded(COLOUR_WHITE, 0.3F);

    NameText name = seat_text(ui, view, index);
    Widget *player = scene_item(scene, "player", index);
    widget_set_text(player, !taken ? NULL
                            : own  ? TR(ui, "match.you", {"a", .text = name.text})
                                   : name.text);
    player->colour = taken ? seat_colour(index) : COLOUR_STONE;

    SeatBadge standing = standing_of(view, index);
    Widget *status = scene_item(scene, "standing", index);
    widget_set_text(status, ui_text(ui, standing.key));
    status->image = ui_sprite(ui, "icon/%s", standing.icon);
    status->colour = standing.colour;
    status->hidden = !taken;

    scene_item(scene, "add_bot", index)->hidden =
        taken || index != view_open_seat(view) || !may(viewer, (Command){.kind = COMMAND_ADD_BOT});
    scene_item(scene, "remove_bot", index)->hidden =
        !may(viewer, (Command){COMMAND_REMOVE_BOT, .other = index});
    scene_item(scene, "kick", index)->hidden = !is_host(viewer) || !taken || seat->bot || own;
}

static void show_room(Scene *scene, const Viewer *viewer) {
    const Welcome *welcome = &viewer->welcome;
    bool solo = scene->stage->connection->solo;
    bool seated = welcome->seat != NO_SEAT;
    widget_set_text(scene_widget(scene, "banner"), solo ? ui_text(scene->ui, "lobby.solo")
                                                   : *welcome->invite
                                                       ? ui_text(scene->ui, "lobby.private")
                                                       : welcome->room);
    Widget *invite = scene_widget(scene, "invite");
    invite->hidden = !*welcome->invite;
    widget_set_text(invite, TR(scene->ui, "lobby.invite", {"code", .text = welcome->invite}));

    Widget *ready = scene_widget(scene, "ready");
    ready->selected = seated && viewer->view.seats[welcome->seat].ready;
    // The host has Start instead, but may take back what they said as a guest.
    ready->hidden = !seated || (is_host(viewer) && !ready->selected);
    widget_set_text(ready, ready->selected ? ui_text(scene->ui, "lobby.unready") : NULL);
    Widget *start = scene_widget(scene, "start");
    start->hidden = !is_host(viewer);
    Widget *note = scene_widget(scene, "note");
    note->hidden = !start->hidden;
    widget_set_text(note, seated ? NULL : ui_text(scene->ui, "match.spectating"));
    scene_widget(scene, "say")->disabled = !seated;
}

static void show_guests(Scene *scene, const Viewer *viewer) {
    int32_t guests = 0;
    int32_t ready = 0;
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        const Seat *seat = &viewer->view.seats[index];
        bool guest = index != viewer->welcome.seat && seat_has_person(seat);
        guests += guest;
        ready += guest && seat->ready;
    }
    Widget *label = scene_widget(scene, "guests");
    label->hidden = !is_host(viewer) || guests == 0 || !scene_widget(scene, "ready")->hidden;
    label->colour = ready == guests ? COLOUR_GRASS : 0;
    widget_set_text(label, TR(scene->ui, "lobby.guests", {"ready", .number = ready},
                              {"guests", .number = guests}));
}

static void update(Scene *scene) {
    Stage *stage = scene->stage;
    const Viewer *viewer = viewer_of(scene);
    LiveMatch *live = &stage->connection->live;
    if (!viewer->in_room || stage->journey.step != JOURNEY_IN_ROOM) {
        return;
    }
    if (viewer->view.match.phase != PHASE_LOBBY) {
        stage_go(stage, journey_room_scene(stage));
        return;
    }
    show_room(scene, viewer);
    show_guests(scene, viewer);
    show_terms(scene, viewer);
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        show_seat(scene, viewer, index);
    }
    if (live->refused.at_s > lobby_of(scene)->refusal_told_s) {
        lobby_of(scene)->refusal_told_s = live->refused.at_s;
        stage_notify(stage, refusal_text(scene->ui, live->refused.refusal));
    }
    battlefield_play_cues(scene->ui, &live->theatre);
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    Battlefield *field = &lobby_of(scene)->field;
    Content *content = viewer_of(scene)->content ? viewer_of(scene)->content : field->content;
    if (text_equal(area->spec.name, "chat")) {
        chat_log_draw(list, scene->ui, &scene->stage->connection->live.company, area->rect);
    } else if (content) {
        battlefield_draw_preview(field, scene->ui, content, area->rect, list);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    chat_log_describe(scene->ui, &scene->stage->connection->live.company, out);
}

static void leave(Scene *scene) {
    battlefield_deinit(&lobby_of(scene)->field);
}

// A click must not take Enter away from the main button.
static void after_use(Scene *scene) {
    if (!scene->ui->keyboard_in_use) {
        focus_main_button(scene);
    }
}

static void give(Scene *scene, Command command) {
    viewer_command(viewer_of(scene), command);
    after_use(scene);
}

static void ask(Scene *scene, Request request) {
    if (viewer_of(scene)->in_room) {
        viewer_request(viewer_of(scene), &request);
    }
    after_use(scene);
}

static void choose_map(Scene *scene, const Event *event) {
    ask(scene, (Request){REQUEST_CHOOSE_MAP, .map = event->widget->value});
}

static void choose_difficulty(Scene *scene, const Event *event) {
    give(scene, (Command){COMMAND_DIFFICULTY, .value = event->widget->value});
}

static void choose_endless(Scene *scene, const Event *event) {
    give(scene, (Command){COMMAND_ENDLESS, .value = event->widget->value});
}

static void add_bot(Scene *scene) {
    give(scene, (Command){.kind = COMMAND_ADD_BOT});
}

static void remove_bot(Scene *scene, const Event *event) {
    give(scene, (Command){COMMAND_REMOVE_BOT, .other = event->widget->index});
}

static void kick(Scene *scene, const Event *event) {
    ask(scene, (Request){REQUEST_KICK, .seat = event->widget->index});
}

static void ready(Scene *scene, const Event *event) {
    give(scene, (Command){COMMAND_READY, .value = !event->widget->selected});
}

static void start(Scene *scene) {
    give(scene, (Command){.kind = COMMAND_START});
}

static void say(Scene *scene) {
    if (chat_say(viewer_of(scene), scene_widget(scene, "say"))) {
        after_use(scene);
    } else {
        focus_main_button(scene);
    }
}

static void copy_invite(Scene *scene) {
    Device *device = scene->ui->device;
    device->clipboard_write(device, viewer_of(scene)->welcome.invite);
    stage_notify(scene->stage, ui_text(scene->ui, "lobby.copied"));
    after_use(scene);
}

static void go_back(Scene *scene, const Event *event) {
    // Escape leaves the line of chat before it leaves the room.
    if (event->action == ACTION_BACK && screen_typing(&scene->screen)) {
        focus_main_button(scene);
    } else {
        journey_leave(scene->stage);
    }
}

static const SceneAction ACTIONS[] = {
    {"map", .run = choose_map},
    {"difficulty", .run = choose_difficulty},
    {"endless", .run = choose_endless},
    {"add_bot", .press = add_bot},
    {"remove_bot", .run = remove_bot},
    {"kick", .run = kick},
    {"ready", .run = ready},
    {"start", .press = start},
    {"say", .press = say},
    {"invite", .press = copy_invite},
    {"back", .run = go_back},
    {0},
};

const SceneType LOBBY_SCENE = {.name = "lobby",
                               .size = sizeof(LobbyScene),
                               .actions = ACTIONS,
                               .enter = focus_main_button,
                               .update = update,
                               .draw = draw,
                               .leave = leave,
                               .describe = describe};
