// Runs the current scene and the overlay, and switches them between frames.
#include "client/scenes/stage.h"

#include <assert.h>

#include "client/editor/workshop.h"
#include "common/base/text.h"

static const float FADE_SECONDS = 0.18F;
static const double NOTICE_SECONDS = 4;
static const double COMPLAINT_SECONDS = 10;

static const SceneType *find_type(const Stage *stage, const char *name) {
    const SceneType *const *type = stage->types;
    while (*type && !text_equal((*type)->name, name)) {
        type++;
    }
    return *type;
}

void stage_go(Stage *stage, const char *name) {
    stage->next = find_type(stage, stage->home && text_equal(name, "title") ? stage->home : name);
    assert(stage->next);
}

void stage_set_overlay(Stage *stage, const char *name) {
    stage->wanted_overlay = name ? find_type(stage, name) : NULL;
    assert(stage->wanted_overlay || !name);
    stage->awake = true;
}

void stage_notify(Stage *stage, const char *text) {
    TEXT_COPY(stage->notice.text, text);
    stage->notice_until_seconds = stage->ui->seconds + NOTICE_SECONDS;
}

void stage_report(Stage *stage, const char *key, Errors *errors) {
    if (errors->count > 0) {
        errors_print(errors, stderr);
        Phrase cause = ui_cause(stage->ui, errors->kept.items[0].message);
        stage_notify(stage, TR(stage->ui, key, {"reason", .text = cause.text}));
    }
    errors_deinit(errors);
}

void stage_complain(Stage *stage, Errors *errors) {
    if (errors->count > 0) {
        stage->notice = ui_cause(stage->ui, error_brief(errors->kept.items).text);
        stage->notice_until_seconds = stage->ui->seconds + COMPLAINT_SECONDS;
    }
    errors_deinit(errors);
    *errors = (Errors){0};
}

void stage_keep_awake(Stage *stage) {
    stage->awake = true;
}

void stage_quit(Stage *stage) {
    stage->quit_asked = stage->home && desk_is_modified(&stage->workshop->desk);
    stage->quitting = !stage->quit_asked;
    if (stage->quit_asked && !text_equal(stage->scene->type->name, stage->home)) {
        journey_give_up(stage);
        stage_go(stage, stage->home);
    }
}

void scene_take_name(Scene *scene, const Event *event) {
    char *clean = text_sanitise(bytes_of_text(widget_text(event->widget)));
    TEXT_COPY(scene->ui->settings.name, clean ? clean : "");
    free(clean);
}

static void paint_area(AreaPainter *painter, const Widget *area, DrawList *list) {
    Scene *scene = CONTAINER_OF(painter, Scene, painter);
    if (scene->type->draw) {
        scene->type->draw(scene, area, list);
    }
}

static void call(Scene *scene, void (*hook)(Scene *)) {
    if (hook) {
        hook(scene);
    }
}

static void add_widgets(Layout *whole, const Layout *part, bool dialogs) {
    for (size_t i = 0; part && i < part->widgets.count; i++) {
        const WidgetSpec *spec = &part->widgets.items[i];
        if ((dialogs || spec->kind != WIDGET_DIALOG) && !layout_find(whole, spec->name)) {
            ARRAY_PUSH(&whole->widgets, *spec);
        }
    }
}

static void open_screen(Scene *scene) {
    const char *shared_name = scene->type->shared_layout;
    const Layout *shared = shared_name ? ui_layout(scene->ui, shared_name) : NULL;
    const Layout *own = ui_layout(scene->ui, scene->type->name);
    Layout whole = {0};
    TEXT_COPY(whole.focus, own->focus);
    add_widgets(&whole, shared, false);
    add_widgets(&whole, own, true);
    add_widgets(&whole, shared, true);
    screen_open(&scene->screen, scene->ui, &whole);
    layout_deinit(&whole);
}

// `type` may be NULL, which empties the slot.
static void replace_scene(Stage *stage, Scene **slot, const SceneType *type) {
    Spot pointer = {-1, -1};
    if (*slot) {
        pointer = (*slot)->screen.pointer;
        call(*slot, (*slot)->type->leave);
        screen_close(&(*slot)->screen);
        free(*slot);
        *slot = NULL;
    }
    if (type) {
        Scene *scene = *slot = memory_allocate(1, type->size > 0 ? type->size : sizeof(Scene));
        *scene = (Scene){.type = type, .stage = stage, .ui = stage->ui, .painter = {paint_area}};
        open_screen(scene);
        scene->screen.pointer = pointer;
        call(scene, type->enter);
        call(scene, type->resize);
    }
}

bool stage_init(Stage *stage, Ui *ui, const SceneType *const *types, Errors *errors) {
    *stage = (Stage){.ui = ui, .types = types, .darkness = 1, .workshop = NEW(Workshop)};
    for (; *types; types++) {
        if (!ui_layout(ui, (*types)->name)) {
            return errors_add(errors, (Place){"layouts", 0}, "%s.ini is missing", (*types)->name);
        }
    }
    return true;
}

void stage_deinit(Stage *stage) {
    replace_scene(stage, &stage->overlay, NULL);
    replace_scene(stage, &stage->scene, NULL);
    errors_deinit(&stage->loading.errors);
    if (stage->workshop) {
        workshop_deinit(stage->workshop);
    }
    free(stage->workshop);
    stage->workshop = NULL;
}

// Says whether the widget's action was known.
static bool run_action(Scene *scene, const Event *event) {
    const char *name = event->widget->spec.action;
    for (const SceneAction *row = scene->type->actions; row && row->action; row++) {
        if (text_equal(row->action, name)) {
            if (row->run) {
                row->run(scene, event);
            } else if (event->kind == EVENT_ACTIVATED) {
                row->press(scene);
            }
            return true;
        }
    }
    bool goes = event->widget->spec.kind == WIDGET_BUTTON && find_type(scene->stage, name);
    if (goes) {
        stage_go(scene->stage, name);
    }
    return goes;
}

// Says whether the scene's widgets left the event alone.
static bool deliver(Scene *scene, Event input) {
    Event event = screen_handle(&scene->screen, input);
    bool from_widget = event.kind == EVENT_ACTIVATED || event.kind == EVENT_CHANGED;
    if (event.kind == EVENT_NONE || (from_widget && run_action(scene, &event))) {
        return false;
    }
    if (event_action(&event) == ACTION_BACK && scene->type->back && !scene->screen.raw_keys) {
        stage_go(scene->stage, scene->type->back);
    } else if (scene->type->event) {
        scene->type->event(scene, &event);
    }
    return !from_widget;
}

void stage_handle(Stage *stage, Event event) {
    if (event.kind == EVENT_KEY_DOWN || event.kind == EVENT_KEY_UP) {
        event.action = bindings_action(&stage->ui->settings.bindings, event.key);
    }
    bool passes = !stage->overlay || deliver(stage->overlay, event);
    if (passes && stage->scene && !stage->next) {
        deliver(stage->scene, event);
    }
}

static void advance_fade(Stage *stage, float seconds) {
    float step = stage->ui->settings.reduced_motion ? 1 : seconds / FADE_SECONDS;
    stage->darkness = clampf(stage->darkness + (stage->next ? step : -step), 0, 1);
    if (stage->next && stage->darkness >= 1) {
        const SceneType *next = stage->next;
        // The first scene does not fade in, or the window would open blank.
        bool at_once = !stage->scene || stage->ui->settings.reduced_motion;
        stage->next = NULL;
        replace_scene(stage, &stage->scene, next);
        stage->darkness = at_once ? 0 : 1;
    }
}

static bool shows_notice(const Stage *stage) {
    return stage->ui->seconds < stage->notice_until_seconds;
}

void stage_update(Stage *stage, float seconds) {
    stage->step_seconds = seconds;
    stage->ui->seconds += seconds;
    stage->awake = false;
    advance_fade(stage, seconds);
    if (stage->wanted_overlay != (stage->overlay ? stage->overlay->type : NULL)) {
        replace_scene(stage, &stage->overlay, stage->wanted_overlay);
    }
    Scene *scenes[] = {stage->scene, stage->overlay};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        if (scenes[i]) {
            call(scenes[i], scenes[i]->type->update);
        }
    }
    stage->awake |= stage_is_fading(stage) || shows_notice(stage);
}

void stage_draw(Stage *stage, DrawList *list) {
    Rect bounds = stage->ui->canvas.bounds;
    draw_begin(list, bounds);
    if (stage->scene) {
        screen_draw(&stage->scene->screen, &stage->scene->painter, list);
    }
    if (stage->darkness > 0) {
        draw_fill(list, bounds, colour_faded(COLOUR_NIGHT, stage->darkness));
    }
    if (stage->overlay) {
        screen_draw(&stage->overlay->screen, &stage->overlay->painter, list);
    }
    if (shows_notice(stage)) {
        draw_tooltip(list, stage->ui, stage->notice.text,
                     (Rect){0, bounds.height * 0.2F, bounds.width, 0});
    }
}

void stage_resize(Stage *stage) {
    Scene *scenes[] = {stage->scene, stage->overlay};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        if (scenes[i]) {
            screen_arrange(&scenes[i]->screen);
            call(scenes[i], scenes[i]->type->resize);
        }
    }
}

void stage_reload(Stage *stage) {
    Scene *scenes[] = {stage->scene, stage->overlay};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        if (scenes[i]) {
            open_screen(scenes[i]);
        }
    }
    stage_resize(stage);
}

bool stage_is_fading(const Stage *stage) {
    return stage->next || stage->darkness > 0;
}

const Widget *stage_typing(const Stage *stage) {
    const Scene *front =
        stage->overlay && stage->overlay->screen.dialog ? stage->overlay : stage->scene;
    return front ? screen_typing(&front->screen) : NULL;
}

static void describe_scene(const char *role, const Scene *scene, Buffer *out) {
    buffer_printf(out, "%s %s\n", role, scene ? scene->type->name : "none");
    if (scene) {
        screen_describe(&scene->screen, out);
        if (scene->type->describe) {
            scene->type->describe(scene, out);
        }
    }
}

void stage_describe(const Stage *stage, Buffer *out) {
    describe_scene("overlay", stage->overlay, out);
    describe_scene("scene", stage->scene, out);
    if (shows_notice(stage)) {
        char *escaped = text_escape(stage->notice.text);
        buffer_printf(out, "notice %s\n", escaped);
        free(escaped);
    }
}
