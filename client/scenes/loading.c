// The loading screen: real progress, or the name of what could not be loaded.
#include "client/scenes/stage.h"
#include "common/base/number.h"

static const char *const TOPIC_KEYS[] = {
    [LOADING_ART] = "loading.art", [LOADING_SOUNDS] = "loading.sounds"};

static void show_failure(Scene *scene, const Errors *errors) {
    Buffer text = {0};
    errors_write(errors, &text);
    widget_set_text(scene_widget(scene, "reason"), ui_cause(scene->ui, buffer_text(&text)).text);
    ARRAY_FREE(&text);
    scene_widget(scene, "failure")->hidden = false;
    scene->stage->exit_status = EXIT_BAD_INPUT;
}

static void update(Scene *scene) {
    Stage *stage = scene->stage;
    const Loading *loading = &stage->loading;
    Widget *gauge = scene_widget(scene, "progress");
    gauge->value = gauge->spec.most * loading->done / max32(1, loading->total);
    widget_set_text(scene_widget(scene, "item"), ui_text(scene->ui, TOPIC_KEYS[loading->topic]));
    if (!loading->finished) {
        stage_keep_awake(stage);
    } else if (loading->errors.count > 0) {
        show_failure(scene, &loading->errors);
    } else {
        stage_go(stage, stage->after_loading);
        stage->darkness = 1; // Fading out would take longer than loading did.
    }
}

static void describe(const Scene *scene, Buffer *out) {
    buffer_printf(out, "topic %s\n", TOPIC_KEYS[scene->stage->loading.topic]);
}

static void quit(Scene *scene) {
    stage_quit(scene->stage);
}

static const SceneAction ACTIONS[] = {{"quit", .press = quit}, {0}};

const SceneType LOADING_SCENE = {
    .name = "loading", .actions = ACTIONS, .update = update, .describe = describe};
