// Who has which seat, and whether they are ready.
#include "client/scenes/lobby/lobby.h"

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

    bool host = viewer_is_host(viewer);
    scene_item(scene, "add_bot", index)->hidden = !host || index != view_open_seat(view);
    scene_item(scene, "remove_bot", index)->hidden = !host || !seat->bot;
    scene_item(scene, "kick", index)->hidden = !host || !taken || seat->bot || own;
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
    label->hidden = !viewer_is_host(viewer) || guests == 0 || !scene_widget(scene, "ready")->hidden;
    label->colour = ready == guests ? COLOUR_GRASS : 0;
    widget_set_text(label, TR(scene->ui, "lobby.guests", {"ready", .number = ready},
                              {"guests", .number = guests}));
}

void roster_update(Scene *scene, const Viewer *viewer) {
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        show_seat(scene, viewer, index);
    }
    show_guests(scene, viewer);
}

void roster_add_bot(Scene *scene) {
    lobby_scene_give(scene, (Command){.kind = COMMAND_ADD_BOT});
}

void roster_remove_bot(Scene *scene, const Event *event) {
    lobby_scene_give(scene, (Command){COMMAND_REMOVE_BOT, .other = event->widget->index});
}

void roster_kick(Scene *scene, const Event *event) {
    lobby_scene_ask(scene, (Request){REQUEST_KICK, .seat = event->widget->index});
}
