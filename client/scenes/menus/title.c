// The title screen, with bots playing behind it. Most buttons name the scenes that they lead to.
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/menus/exhibition.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/version.h"

typedef struct {
    Scene scene;
    Exhibition exhibition;
    uint32_t exhibitions; // How many have been shown.
    Battlefield field;
    Memos tickets;
    JourneyStep step_seen;
} TitleScene;

static TitleScene *title_of(Scene *scene) {
    return CONTAINER_OF(scene, TitleScene, scene);
}

static void show_next_exhibition(TitleScene *title) {
    exhibition_close(&title->exhibition);
    Content *content = title->scene.stage->archive->calls->shipped_map(title->exhibitions++);
    if (content) {
        exhibition_open(&title->exhibition, content, (int32_t)title->exhibitions);
    }
    scene_widget(&title->scene, "backdrop")->hidden = content != NULL;
}

static void show_continue(Scene *scene) {
    Memos *tickets = &title_of(scene)->tickets;
    scene->stage->archive->calls->list(scene->stage->archive, MEMO_TICKET, tickets);
    scene_widget(scene, "continue")->disabled = tickets->count == 0;
    Widget *note = scene_widget(scene, "unfinished");
    widget_set_text(note, NULL);
    if (tickets->count > 0) {
        const Ticket *ticket = &tickets->items[0].ticket;
        const char *address = ticket->server.address;
        widget_set_text(note, TR(scene->ui, *address ? "title.on_server" : "title.alone",
                                 {"map", .text = pack_text(scene->ui, ticket->map)},
                                 {"server", .text = address}));
    }
}

static void enter(Scene *scene) {
    widget_set_text(scene_widget(scene, "version"), BREAKWATER_VERSION);
    show_continue(scene);
    show_next_exhibition(title_of(scene));
}

static bool is_still(const Scene *scene) {
    return scene->ui->settings.reduced_motion || scene->ui->unattended;
}

static void update(Scene *scene) {
    TitleScene *title = title_of(scene);
    JourneyStep step = scene->stage->journey.step;
    if (step == JOURNEY_NONE && title->step_seen != step) {
        show_continue(scene);
    }
    title->step_seen = step;
    if (title->exhibition.content && !is_still(scene) &&
        !exhibition_play(&title->exhibition, scene->stage->step_seconds)) {
        show_next_exhibition(title);
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    TitleScene *title = title_of(scene);
    if (title->exhibition.content) {
        battlefield_fit(&title->field, scene->ui, title->exhibition.content, area->rect, list);
        title->field.still = is_still(scene);
        battlefield_draw_ground(&title->field, list);
        battlefield_draw_match(&title->field, &title->exhibition.theatre, list);
        // Not by keeping the stage awake, so that a minimised window sleeps.
        list->animated = !is_still(scene);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    int32_t tick = (int32_t)((const TitleScene *)scene)->exhibition.tick;
    buffer_printf(out, "exhibition second %d\n", tick / TICKS_PER_SECOND);
}

static void leave(Scene *scene) {
    TitleScene *title = title_of(scene);
    exhibition_close(&title->exhibition);
    battlefield_deinit(&title->field);
    ARRAY_FREE(&title->tickets);
}

static void play(Scene *scene) {
    journey_play_alone(scene->stage);
}

static void resume(Scene *scene) {
    // Another window may have taken the ticket meanwhile.
    show_continue(scene);
    const Memos *tickets = &title_of(scene)->tickets;
    if (tickets->count > 0) {
        journey_continue(scene->stage, &tickets->items[0].ticket);
    }
}

static void toggle_question(Scene *scene) {
    Widget *question = scene_widget(scene, "question");
    question->hidden = !question->hidden;
}

static void quit(Scene *scene, const Event *event) {
    // Escape goes back a scene, and one press too many must not close the game.
    if (event->action == ACTION_BACK) {
        toggle_question(scene);
    } else {
        stage_quit(scene->stage);
    }
}

static const SceneAction ACTIONS[] = {{"play", .press = play},
                                      {"continue", .press = resume},
                                      {"quit", .run = quit},
                                      {"stay", .press = toggle_question},
                                      {0}};

const SceneType TITLE_SCENE = {.name = "title",
                               .size = sizeof(TitleScene),
                               .actions = ACTIONS,
                               .enter = enter,
                               .update = update,
                               .draw = draw,
                               .leave = leave,
                               .describe = describe};
