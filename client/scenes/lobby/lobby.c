// The lobby scene: the room, its chat, and the way into the match.
#include "client/scenes/lobby/lobby.h"

#include "client/scenes/chat_log.h"
#include "common/base/text.h"

// Enter starts, or readies a guest.
static void focus_main_button(Scene *scene) {
    const Viewer *viewer = scene_viewer(scene);
    const char *name = viewer_is_host(viewer)            ? "start"
                       : viewer->welcome.seat == NO_SEAT ? "back"
                                                         : "ready";
    screen_focus(&scene->screen, scene_widget(scene, name));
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
    ready->hidden = !seated || (viewer_is_host(viewer) && !ready->selected);
    widget_set_text(ready, ready->selected ? ui_text(scene->ui, "lobby.unready") : NULL);
    Widget *start = scene_widget(scene, "start");
    start->hidden = !viewer_is_host(viewer);
    Widget *note = scene_widget(scene, "note");
    note->hidden = !start->hidden;
    widget_set_text(note, seated ? NULL : ui_text(scene->ui, "match.spectating"));
    scene_widget(scene, "say")->disabled = !seated;
}

static void update(Scene *scene) {
    Stage *stage = scene->stage;
    const Viewer *viewer = scene_viewer(scene);
    LiveMatch *live = &stage->connection->live;
    if (!viewer->in_room || stage->journey.step != JOURNEY_IN_ROOM) {
        return;
    }
    if (viewer->view.match.phase != PHASE_LOBBY) {
        stage_go(stage, journey_room_scene(stage));
        return;
    }
    show_room(scene, viewer);
    terms_update(scene, viewer);
    roster_update(scene, viewer);
    if (live->refused.at_s > lobby_scene_of(scene)->refusal_told_s) {
        lobby_scene_of(scene)->refusal_told_s = live->refused.at_s;
        stage_notify(stage, refusal_text(scene->ui, live->refused.refusal));
    }
    battlefield_play_cues(scene->ui, &live->theatre);
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    Battlefield *field = &lobby_scene_of(scene)->field;
    Content *content = scene_viewer(scene)->content ? scene_viewer(scene)->content : field->content;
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
    battlefield_deinit(&lobby_scene_of(scene)->field);
}

// A click must not take Enter away from the main button.
static void after_use(Scene *scene) {
    if (!scene->ui->keyboard_in_use) {
        focus_main_button(scene);
    }
}

void lobby_scene_give(Scene *scene, Command command) {
    viewer_command(scene_viewer(scene), command);
    after_use(scene);
}

void lobby_scene_ask(Scene *scene, Request request) {
    if (scene_viewer(scene)->in_room) {
        viewer_request(scene_viewer(scene), &request);
    }
    after_use(scene);
}

static void ready(Scene *scene, const Event *event) {
    lobby_scene_give(scene, (Command){COMMAND_READY, .value = !event->widget->selected});
}

static void start(Scene *scene) {
    lobby_scene_give(scene, (Command){.kind = COMMAND_START});
}

static void say(Scene *scene) {
    if (chat_say(scene_viewer(scene), scene_widget(scene, "say"))) {
        after_use(scene);
    } else {
        focus_main_button(scene);
    }
}

static void copy_invite(Scene *scene) {
    Device *device = scene->ui->device;
    device->clipboard_write(device, scene_viewer(scene)->welcome.invite);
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
    {"map", .run = terms_choose_map},
    {"difficulty", .run = terms_choose_difficulty},
    {"endless", .run = terms_choose_endless},
    {"add_bot", .press = roster_add_bot},
    {"remove_bot", .run = roster_remove_bot},
    {"kick", .run = roster_kick},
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
