// Joining a server: its address, its rooms, and the ways into one.
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

enum {
    RECENT_SERVERS_MAX = 20
};

typedef struct {
    Scene scene;
    Memos recent;
    bool listing;
    int32_t lists_shown;
    char chosen[ROOM_BYTES]; // By name, as the list reorders itself.
} JoinScene;

static JoinScene *join_of(Scene *scene) {
    return CONTAINER_OF(scene, JoinScene, scene);
}

static void show_recent(Scene *scene) {
    Memos *recent = &join_of(scene)->recent;
    Archive *archive = scene->stage->archive;
    archive->calls->list(archive, MEMO_SERVER, recent);
    while (recent->count > RECENT_SERVERS_MAX) {
        archive->calls->forget(&recent->items[--recent->count]);
    }
    Widget *list = scene_widget(scene, "recent");
    widget_clear_rows(list);
    ARRAY_EACH (memo, recent) {
        widget_add_row(list, (Row){.text = memo->server.address});
    }
    list->value = recent->count > 0 ? 0 : -1;
    widget_set_text(scene_widget(scene, "address"),
                    recent->count > 0 ? recent->items[0].server.address : "");
}

static void enter(Scene *scene) {
    widget_set_text(scene_widget(scene, "name"), scene->ui->settings.name);
    show_recent(scene);
}

static Phrase progress_text(const Ui *ui, const RoomListing *room) {
    const char *key = room->phase == PHASE_LOBBY     ? "join.in_lobby"
                      : room->phase >= PHASE_VICTORY ? "join.over"
                                                     : "match.wave_number";
    return phrase_fill(ui_text(ui, key),
                       (const Argument[]){{"a", .number = max32(1, room->wave)}, {0}});
}

static void show_rooms(Scene *scene) {
    const Ui *ui = scene->ui;
    JoinScene *join = join_of(scene);
    const Connection *connection = scene->stage->connection;
    Widget *list = scene_widget(scene, "rooms");
    join->lists_shown = connection->room_lists;
    widget_clear_rows(list);
    list->value = -1;
    ARRAY_EACH (room, &connection->rooms) {
        if (*join->chosen ? text_equal(room->name, join->chosen) : room->open && list->value < 0) {
            list->value = (int32_t)list->rows.count;
        }
        char *text = text_format("%s\t%s\t%s\t%d/%d", room->name, pack_text(ui, room->map),
                                 progress_text(ui, room).text, room->players, SEATS_MAX);
        const char *icon = !room->open ? "close" : room->phase == PHASE_LOBBY ? "ready" : "wave";
        widget_add_row(list,
                       (Row){text, ui_sprite(ui, "icon/%s", icon), room->open ? 0 : COLOUR_SAND});
        free(text);
    }
    // Where every room is full, one can still be watched.
    if (list->value < 0 && list->rows.count > 0 && !*join->chosen) {
        list->value = 0;
    }
}

static const RoomListing *chosen_room(Scene *scene) {
    const Connection *connection = scene->stage->connection;
    size_t row = (size_t)scene_widget(scene, "rooms")->value;
    return row < connection->rooms.count ? &connection->rooms.items[row] : NULL;
}

static void show_ways_in(Scene *scene) {
    const RoomListing *room = chosen_room(scene);
    Widget *button = scene_widget(scene, "enter");
    button->hidden = scene_widget(scene, "spectate")->hidden = !room;
    button->disabled = room && !room->open;
    const char *obstacle = room && room->phase >= PHASE_VICTORY ? "join.over" : "join.full";
    widget_set_text(button, button->disabled ? ui_text(scene->ui, obstacle) : NULL);
}

static void show_server(Scene *scene, bool listing) {
    static const char *const need_server[] = {"quick", "new_room", "room"};
    const Stage *stage = scene->stage;
    widget_set_text(scene_widget(scene, "rooms"),
                    listing ? ui_text(scene->ui, "join.no_rooms") : NULL);
    widget_set_text(
        scene_widget(scene, "rooms_label"),
        listing ? TR(scene->ui, "join.rooms_on", {"server", .text = stage->connection->address})
                : NULL);
    for (size_t i = 0; i < COUNT_OF(need_server); i++) {
        scene_widget(scene, need_server[i])->disabled = !listing;
    }
    scene_widget(scene, "connect")->disabled = !*widget_text(scene_widget(scene, "address"));
    Widget *by_name = scene_widget(scene, "by_name");
    by_name->disabled = !listing || !*widget_text(scene_widget(scene, "room"));
    by_name->hidden = false; // It starts hidden in players' copies of the first release's layout.
}

static void update(Scene *scene) {
    Stage *stage = scene->stage;
    JoinScene *join = join_of(scene);
    if (stage->journey.step == JOURNEY_NONE && stage->journey.from_list && !stage->next) {
        journey_browse(stage);
    }
    // While a room is being entered, the screen stays as it was.
    if (stage->journey.step != JOURNEY_NONE && stage->journey.step != JOURNEY_BROWSING &&
        join->listing) {
        return;
    }
    bool listing = stage->journey.step == JOURNEY_BROWSING && stage->connection->room_lists > 0;
    if (listing != join->listing || stage->connection->room_lists != join->lists_shown) {
        show_rooms(scene);
    }
    if (listing && !join->listing) {
        show_recent(scene);
        screen_focus(&scene->screen,
                     scene_widget(scene, stage->connection->rooms.count > 0 ? "rooms" : "quick"));
    }
    join->listing = listing;
    show_server(scene, listing);
    show_ways_in(scene);
}

static void leave(Scene *scene) {
    ARRAY_FREE(&join_of(scene)->recent);
}

static void change_name(Scene *scene, const Event *event) {
    scene_take_name(scene, event);
    if (event->kind == EVENT_ACTIVATED) {
        screen_focus(&scene->screen, scene_widget(scene, "address"));
    }
}

static void connect(Scene *scene) {
    ServerName typed = {0};
    TEXT_COPY(typed.address, widget_text(scene_widget(scene, "address")));
    ServerName server = {0};
    TEXT_COPY(server.address, text_trim(typed.address));
    ARRAY_EACH (memo, &join_of(scene)->recent) {
        server.tls |= memo->server.tls && text_equal(memo->server.address, server.address);
    }
    if (*server.address) {
        journey_aim(scene->stage, server);
        journey_browse(scene->stage);
    }
}

static void pick_recent(Scene *scene, const Event *event) {
    widget_set_text(scene_widget(scene, "address"),
                    join_of(scene)->recent.items[event->widget->value].server.address);
    if (event->kind == EVENT_ACTIVATED) {
        connect(scene);
    }
}

static void go_in(Scene *scene, JoinIntent intent, const char *room) {
    Join join = {.intent = intent};
    TEXT_COPY(join.room, room);
    if (scene->stage->journey.step == JOURNEY_BROWSING) {
        journey_join(scene->stage, join);
    }
}

static void enter_room(Scene *scene, const Event *event) {
    const RoomListing *room = chosen_room(scene);
    if (room) {
        TEXT_COPY(join_of(scene)->chosen, room->name);
    }
    if (room && event->kind == EVENT_ACTIVATED) {
        bool watching = event->widget == scene_widget(scene, "spectate");
        go_in(scene, watching ? JOIN_SPECTATE : JOIN_EXISTING, room->name);
    }
}

static void enter_by_name(Scene *scene) {
    const char *room = widget_text(scene_widget(scene, "room"));
    if (*room) {
        go_in(scene, JOIN_EXISTING, room);
    }
}

// Shows the dialog for a new room, or puts it away.
static void toggle_opening(Scene *scene) {
    Widget *dialog = scene_widget(scene, "opening");
    dialog->hidden = !dialog->hidden;
    screen_focus(&scene->screen, scene_widget(scene, dialog->hidden ? "new_room" : "new_name"));
}

static void create(Scene *scene) {
    toggle_opening(scene);
    go_in(scene, JOIN_CREATE, widget_text(scene_widget(scene, "new_name")));
}

static void create_private(Scene *scene) {
    toggle_opening(scene);
    go_in(scene, JOIN_CREATE_PRIVATE, "");
}

static void join_quickly(Scene *scene) {
    go_in(scene, JOIN_QUICK, "");
}

static void go_back(Scene *scene) {
    journey_give_up(scene->stage);
    stage_go(scene->stage, "title");
}

static const SceneAction ACTIONS[] = {
    {"name", .run = change_name},
    {"connect", .press = connect},
    {"recent", .run = pick_recent},
    {"enter", .run = enter_room},
    {"create", .press = create},
    {"private", .press = create_private},
    {"by_name", .press = enter_by_name},
    {"quick", .press = join_quickly},
    {"new_room", .press = toggle_opening},
    {"back", .press = go_back},
    {0},
};

const SceneType JOIN_SCENE = {.name = "join",
                              .size = sizeof(JoinScene),
                              .actions = ACTIONS,
                              .enter = enter,
                              .update = update,
                              .leave = leave};
