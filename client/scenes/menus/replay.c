// The replay viewer: the battlefield, and a timeline that can be dragged both ways.
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

enum {
    NO_TICK = -1,
    USUAL_SPEED = 2,
    ALL_LABELLED_MAX = 20, // With more waves than this, every fifth has its number.
    KEY_SEEK_TICKS = 5 * TICKS_PER_SECOND,
    // So soon after a wave has started, "previous" means the one before it.
    JUST_STARTED_TICKS = TICKS_PER_SECOND,
};

static const int32_t SPEEDS_CENTI[] = {25, 50, 100, 200, 400, 800, 1600};

typedef struct {
    Scene scene;
    Reading *reading;
    Theatre theatre; // Open once the replay is.
    Battlefield field;
    ARRAY(Mark) waves; // Where each starts; one that was retried starts again.
    bool paused;
    int32_t wanted_tick; // A drag asks for many in a frame, and only the last is sought.
} ReplayScene;

static ReplayScene *replay_scene_of(Scene *scene) {
    return CONTAINER_OF(scene, ReplayScene, scene);
}

static int32_t shown_tick(const ReplayScene *self) {
    return self->wanted_tick != NO_TICK ? self->wanted_tick : (int32_t)self->theatre.tick;
}

static bool is_at_end(const ReplayScene *self) {
    return shown_tick(self) >= self->reading->replay.ticks;
}

static void enter(Scene *scene) {
    Archive *archive = scene->stage->archive;
    ReplayScene *self = replay_scene_of(scene);
    self->reading = archive->calls->read_replay(archive, scene->stage->journey.replay.text);
    self->wanted_tick = NO_TICK;
    Widget *speed = scene_widget(scene, "speed");
    for (size_t i = 0; i < COUNT_OF(SPEEDS_CENTI); i++) {
        widget_add_row(speed,
                       (Row){.text = TR(scene->ui, "replay.speed",
                                        {"a", .text = number_format(SPEEDS_CENTI[i], 2).text})});
    }
    speed->value = USUAL_SPEED;
}

static void fail(Scene *scene, const char *reason) {
    theatre_close(&replay_scene_of(scene)->theatre);
    scene_widget(scene, "controls")->hidden = true;
    widget_set_text(scene_widget(scene, "fault"),
                    TR(scene->ui, "replay.unreadable", {"reason", .text = reason}));
    scene_widget(scene, "failure")->hidden = false;
}

static void begin(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    const Reading *reading = self->reading;
    const Replay *replay = &reading->replay;
    scene_widget(scene, "opening")->hidden = true;
    if (reading->errors.count > 0) {
        fail(scene, ui_cause(scene->ui, reading->errors.kept.items[0].message).text);
        return;
    }
    if (!theatre_open_replay(&self->theatre, replay)) {
        fail(scene, ui_text(scene->ui, "replay.senseless"));
        return;
    }
    for (size_t i = 0; i < replay->marks.count; i++) {
        const Mark *mark = &replay->marks.items[i];
        if (mark->wave > (i > 0 ? mark[-1].wave : 0)) {
            ARRAY_PUSH(&self->waves, *mark);
        }
    }
    WidgetSpec *timeline = &scene_widget(scene, "timeline")->spec;
    timeline->least = replay->marks.items[0].tick;
    timeline->most = max32(replay->ticks, timeline->least + 1);
    widget_set_text(scene_widget(scene, "place"), pack_text(scene->ui, replay->content->map.name));
    scene_widget(scene, "controls")->hidden = scene_widget(scene, "score_row")->hidden = false;
    screen_focus(&scene->screen, scene_widget(scene, "pause"));
    if (!replay->complete) {
        stage_notify(scene->stage, ui_text(scene->ui, "replay.incomplete"));
    }
}

static bool advance(Scene *scene, float seconds) {
    ReplayScene *self = replay_scene_of(scene);
    Theatre *theatre = &self->theatre;
    if (self->wanted_tick != NO_TICK) {
        int32_t tick = self->wanted_tick;
        self->wanted_tick = NO_TICK;
        return theatre_seek(theatre, tick);
    }
    bool dragged = scene->screen.pressed == scene_widget(scene, "timeline");
    if (self->paused || dragged) {
        return true;
    }
    int32_t speed_centi = SPEEDS_CENTI[scene_widget(scene, "speed")->value];
    double ticks = (double)seconds * TICKS_PER_SECOND * speed_centi / PERCENT;
    bool played = theatre_play(theatre, theatre->tick + ticks, seconds);
    battlefield_play_cues(scene->ui, theatre);
    if (!is_at_end(self) || theatre->sights.count > 0) {
        stage_keep_awake(scene->stage);
    }
    return played;
}

static void show_state(Scene *scene) {
    const Ui *ui = scene->ui;
    const ReplayScene *self = replay_scene_of(scene);
    const View *view = theatre_view(&self->theatre);
    widget_set_text(scene_widget(scene, "wave"),
                    TR(ui, "match.wave_number", {"a", .number = view->match.wave}));
    widget_set_number(scene_widget(scene, "lives"), view->match.lives);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        scene_item(scene, "purse", seat)->hidden = view->seats[seat].status == SEAT_EMPTY;
        Widget *owner = scene_item(scene, "owner", seat);
        owner->image = seat_badge(ui, seat);
        owner->colour = seat_colour(seat);
        widget_set_text(owner, seat_text(ui, view, seat).text);
        widget_set_text(scene_item(scene, "gold", seat), grouped_text(view->seats[seat].gold).text);
    }
    Widget *timeline = scene_widget(scene, "timeline");
    timeline->value = shown_tick(self);
    timeline->spec.step = ui->keyboard_in_use ? KEY_SEEK_TICKS : 1;
    widget_set_text(scene_widget(scene, "clock"),
                    TR(ui, "replay.clock", {"now", .text = duration_text(view->tick).text},
                       {"end", .text = duration_text(self->reading->replay.ticks).text}));
    bool still = self->paused || is_at_end(self);
    scene_widget(scene, "pause")->image = ui_sprite(ui, still ? "icon/play" : "icon/pause");
    scene_widget(scene, "adopt")->disabled = match_is_over(&view->match);
}

static void update(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    if (!self->reading->done) {
        stage_keep_awake(scene->stage);
    } else if (!scene_widget(scene, "opening")->hidden) {
        begin(scene);
    }
    if (!self->theatre.content) {
        return;
    }
    if (advance(scene, scene->stage->step_seconds)) {
        show_state(scene);
    } else {
        fail(scene, ui_text(scene->ui, "replay.senseless"));
    }
}

static void draw_marks(Scene *scene, Rect area, DrawList *list) {
    const Size label = {30, 16};
    const Widget *timeline = scene_widget(scene, "timeline");
    int32_t labelled_every = replay_scene_of(scene)->waves.count > ALL_LABELLED_MAX ? 5 : 1;
    float free_from = area.x - label.width;
    ARRAY_EACH (mark, &replay_scene_of(scene)->waves) {
        float x = slider_x_of(timeline, mark->tick);
        bool labelled = mark->wave % labelled_every == 0 && x - label.width / 2 >= free_from;
        float height = labelled ? 8 : 4;
        Colour colour = mark->tick <= timeline->value ? COLOUR_GOLD : COLOUR_STONE;
        draw_fill(list, (Rect){x - 1, area.y + area.height - height, 2, height}, colour);
        if (labelled) {
            draw_text(list, scene->ui, number_format(mark->wave, 0).text,
                      (Rect){x - label.width / 2, area.y, label.width, label.height},
                      (TextStyle){13, colour, .align = ANCHOR_CENTRE});
            free_from = x + label.width / 2;
        }
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    ReplayScene *self = replay_scene_of(scene);
    if (!self->theatre.content) {
        return;
    }
    if (text_equal(area->spec.name, "marks")) {
        draw_marks(scene, area->rect, list);
        return;
    }
    battlefield_fit(&self->field, scene->ui, self->theatre.content, area->rect, list);
    battlefield_draw_ground(&self->field, list);
    battlefield_draw_match(&self->field, &self->theatre, list);
}

static void look_around(Scene *scene, const Event *event) {
    if (event_is_pointer(event)) {
        battlefield_look_around(&replay_scene_of(scene)->field, event, POINTER_SECONDARY);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const ReplayScene *self = (const ReplayScene *)scene;
    buffer_printf(out, "replay %s\n", self->paused ? "paused" : "playing");
}

static void leave(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    theatre_close(&self->theatre);
    battlefield_deinit(&self->field);
    ARRAY_FREE(&self->waves);
    scene->stage->archive->calls->release_reading(self->reading);
}

static void seek(Scene *scene, const Event *event) {
    replay_scene_of(scene)->wanted_tick = event->widget->value;
}

static void toggle_pause(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    bool again = is_at_end(self);
    self->paused = !self->paused && !again;
    self->wanted_tick = again ? 0 : self->wanted_tick;
}

static void step(Scene *scene) {
    Theatre *theatre = &replay_scene_of(scene)->theatre;
    replay_scene_of(scene)->paused = true;
    if (!theatre_play(theatre, floor(theatre->tick) + 1, 1.0 / TICKS_PER_SECOND)) {
        fail(scene, ui_text(scene->ui, "replay.senseless"));
    }
}

static void previous_wave(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    int32_t before = shown_tick(self) - JUST_STARTED_TICKS;
    self->wanted_tick = 0;
    ARRAY_EACH (mark, &self->waves) {
        self->wanted_tick = mark->tick < before ? mark->tick : self->wanted_tick;
    }
}

static void next_wave(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    int32_t after = shown_tick(self);
    self->wanted_tick = self->reading->replay.ticks;
    ARRAY_EACH (mark, &self->waves) {
        if (mark->tick > after) {
            self->wanted_tick = min32(mark->tick, self->wanted_tick);
        }
    }
}

static void adopt(Scene *scene) {
    ReplayScene *self = replay_scene_of(scene);
    self->paused = true;
    if (scene->stage->journey.step == JOURNEY_NONE) {
        journey_play_from(scene->stage, &self->reading->replay, shown_tick(self));
    }
}

static const SceneAction ACTIONS[] = {
    {"timeline", .run = seek},
    {"pause", .press = toggle_pause},
    {"step", .press = step},
    {"previous", .press = previous_wave},
    {"next", .press = next_wave},
    {"adopt", .press = adopt},
    {0},
};

const SceneType REPLAY_SCENE = {.name = "replay",
                                .size = sizeof(ReplayScene),
                                .actions = ACTIONS,
                                .back = "replays",
                                .enter = enter,
                                .event = look_around,
                                .update = update,
                                .draw = draw,
                                .leave = leave,
                                .describe = describe};
