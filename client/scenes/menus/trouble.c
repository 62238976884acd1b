// The overlay for a connection that is slow, lost or refused.
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

enum {
    FINGERPRINT_GROUP = 8,
    SPINNER_DOTS = 5,
};

static const char *const DIALOGS[] = {"waiting", "failed", "locked", "changed"};

static const char *const DIALOG_OF[TROUBLE_COUNT] = {
    [TROUBLE_NONE] = "",         [TROUBLE_WAITING] = "waiting", [TROUBLE_RECONNECTING] = "waiting",
    [TROUBLE_FAILED] = "failed", [TROUBLE_PASSWORD] = "locked", [TROUBLE_CERTIFICATE] = "changed",
};

static void set_text(Scene *scene, const char *widget, const char *key) {
    const char *address = scene->stage->journey.ticket.server.address;
    widget_set_text(scene_widget(scene, widget), TR(scene->ui, key, {"server", .text = address}));
}

static const char *reason_text(const Ui *ui, CloseReason reason) {
    return named_text(ui, "closed.", CLOSE_TEXTS[reason].name);
}

static void show_waiting(Scene *scene) {
    const Journey *journey = &scene->stage->journey;
    const Connection *connection = scene->stage->connection;
    const Download *download = &connection->download;
    Widget *detail = scene_widget(scene, "waiting_detail");
    bool lost = connection->state == CONNECTION_RECONNECTING;
    set_text(scene, "waiting_title",
             lost                    ? "trouble.reconnecting"
             : journey->after_replay ? "trouble.fetching"
                                     : "match.connecting");
    set_text(scene, "give_up", lost ? "trouble.give_up" : "common.cancel");
    if (lost) {
        widget_set_text(
            detail,
            TR(scene->ui, "trouble.seat_kept",
               {"reason", .text = reason_text(scene->ui, connection->viewer->close_reason)}));
    } else if (download->size > 0) {
        int64_t percent = (int64_t)(PERCENT * download->bytes.count / download->size);
        widget_set_text(detail, TR(scene->ui, "common.percent", {"number", .number = percent}));
    } else {
        widget_set_text(detail, journey->ticket.server.address);
    }
}

static void show_failure(Scene *scene) {
    const Stage *stage = scene->stage;
    const Connection *connection = stage->connection;
    const Viewer *viewer = connection->viewer;
    const CloseText *close = &CLOSE_TEXTS[viewer->close_reason];
    bool unopened = connection->state == CONNECTION_CLOSED;
    const char *unopened_key = stage->journey.after_replay             ? "trouble.no_replay"
                               : *stage->journey.ticket.server.address ? "trouble.bad_address"
                                                                       : "trouble.no_solo";
    set_text(scene, "failed_title",
             stage->journey.step == JOURNEY_IN_ROOM ? "trouble.disconnected" : "trouble.failed");
    widget_set_text(scene_widget(scene, "why"), unopened
                                                    ? ui_text(scene->ui, unopened_key)
                                                    : reason_text(scene->ui, viewer->close_reason));
    // The server's or the system's own words, if they add anything.
    const char *words = text_equal(viewer->close_text, close->reason) ? "" : viewer->close_text;
    widget_set_text(scene_widget(scene, "why_detail"),
                    ui_cause(scene->ui, unopened ? connection->failure : words).text);
    bool may_pass = unopened ? stage->journey.after_replay != NULL : close->passing;
    scene_widget(scene, "try_again")->hidden = !may_pass;
    scene_widget(scene, "dismiss")->spec.x =
        may_pass ? -scene_widget(scene, "try_again")->spec.x : 0;
    screen_arrange(&scene->screen);
}

// In groups, so that two can be compared by eye.
static void show_fingerprint(Widget *label, const char *digits) {
    Buffer text = {0};
    for (size_t at = 0; at < strlen(digits); at += FINGERPRINT_GROUP) {
        buffer_printf(&text, "%s%.*s", at > 0 ? " " : "", FINGERPRINT_GROUP, digits + at);
    }
    widget_set_text(label, buffer_text(&text));
    ARRAY_FREE(&text);
}

static void update(Scene *scene) {
    const Stage *stage = scene->stage;
    Trouble trouble = journey_trouble(stage);
    for (size_t i = 0; i < COUNT_OF(DIALOGS); i++) {
        scene_widget(scene, DIALOGS[i])->hidden = !text_equal(DIALOGS[i], DIALOG_OF[trouble]);
    }
    if (trouble == TROUBLE_FAILED) {
        show_failure(scene);
    } else if (trouble == TROUBLE_PASSWORD) {
        set_text(scene, "locked_detail",
                 *stage->journey.password ? "trouble.wrong_password" : "trouble.needs_password");
    } else if (trouble == TROUBLE_CERTIFICATE) {
        set_text(scene, "changed_detail", "trouble.changed_detail");
        show_fingerprint(scene_widget(scene, "old_fingerprint"), stage->connection->pinned);
        show_fingerprint(scene_widget(scene, "new_fingerprint"), stage->connection->certificate);
    } else {
        show_waiting(scene);
    }
}

static void draw_spinner(Scene *scene, const Widget *area, DrawList *list) {
    const double dots_a_second = 6;
    const Ui *ui = scene->ui;
    int lit = ui->settings.reduced_motion ? -1 : (int)(ui->seconds * dots_a_second) % SPINNER_DOTS;
    Rect rest = area->rect;
    for (int dot = 0; dot < SPINNER_DOTS; dot++) {
        Spot centre = rect_centre(rect_cut_left(&rest, area->rect.width / SPINNER_DOTS));
        draw_circle(list, centre, area->rect.height * (dot == lit ? 0.45F : 0.28F),
                    dot == lit ? COLOUR_GOLD : COLOUR_SEA);
    }
}

static void give_up(Scene *scene) {
    journey_give_up(scene->stage);
}

static void try_again(Scene *scene) {
    journey_retry(scene->stage);
}

static void unlock(Scene *scene) {
    Widget *field = scene_widget(scene, "password");
    TEXT_COPY(scene->stage->journey.password, widget_text(field));
    widget_set_text(field, "");
    journey_retry(scene->stage);
}

static void trust(Scene *scene) {
    Connection *connection = scene->stage->connection;
    if (journey_trouble(scene->stage) == TROUBLE_CERTIFICATE) {
        Errors errors = {0};
        connection->calls->accept_certificate(connection, &errors);
        stage_report(scene->stage, "trouble.unsaved", &errors);
    }
}

static const SceneAction ACTIONS[] = {{"give_up", .press = give_up},
                                      {"try_again", .press = try_again},
                                      {"unlock", .press = unlock},
                                      {"trust", .press = trust},
                                      {0}};

const SceneType TROUBLE_SCENE = {
    .name = "trouble", .actions = ACTIONS, .update = update, .draw = draw_spinner};
