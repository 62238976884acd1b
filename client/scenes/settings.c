// The settings screen. Each change takes effect, and is saved, at once.
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"

enum {
    INTERFACE_PERCENT_STEP = 10
};

static Phrase action_title(const Ui *ui, Action action) {
    if (action >= ACTION_ALLY_1) {
        return phrase_fill(ui_text(ui, "action.ally"),
                           (Argument[]){{"number", .number = action - ACTION_ALLY_1 + 1}, {0}});
    }
    Phrase title;
    TEXT_COPY(title.text, named_text(ui, "action.", ACTION_NAMES[action]));
    return title;
}

static void show_keys(Scene *scene) {
    Widget *keys = scene_widget(scene, "keys");
    widget_clear_rows(keys);
    for (Action action = ACTION_FIRST_REBINDABLE; action < ACTION_COUNT; action++) {
        char *text = text_format("%s\t%s", action_title(scene->ui, action).text,
                                 ui_key_name(scene->ui, action).text);
        widget_add_row(keys, (Row){.text = text});
        free(text);
    }
}

static void enter(Scene *scene) {
    const Ui *ui = scene->ui;
    const Settings *settings = &ui->settings;
    widget_set_text(scene_widget(scene, "name"), settings->name);
    scene_widget(scene, "music")->value = settings->music_percent;
    scene_widget(scene, "effects")->value = settings->effects_percent;
    scene_widget(scene, "fullscreen")->value = settings->fullscreen;
    scene_widget(scene, "reduced_motion")->value = settings->reduced_motion;
    scene_widget(scene, "keys")->value = 0;

    widget_offer_languages(scene_widget(scene, "language"), ui);

    Widget *scale = scene_widget(scene, "scale");
    for (int percent = INTERFACE_PERCENT_MIN; percent <= INTERFACE_PERCENT_MAX;
         percent += INTERFACE_PERCENT_STEP) {
        widget_add_row(scale,
                       (Row){.text = TR(ui, "common.percent", {"number", .number = percent})});
    }
    scale->value = (settings->interface_percent - INTERFACE_PERCENT_MIN) / INTERFACE_PERCENT_STEP;
}

static void update(Scene *scene) {
    const Ui *ui = scene->ui;
    show_keys(scene);
    widget_set_text(scene_widget(scene, "music_figure"),
                    TR(ui, "common.percent", {"number", .number = ui->settings.music_percent}));
    widget_set_text(scene_widget(scene, "effects_figure"),
                    TR(ui, "common.percent", {"number", .number = ui->settings.effects_percent}));
}

static void change(Scene *scene, const Event *event) {
    Settings *settings = &scene->ui->settings;
    const Widget *widget = event->widget;
    const char *name = widget->spec.name;
    if (text_equal(name, "name")) {
        scene_take_name(scene, event);
    } else if (text_equal(name, "language")) {
        TEXT_COPY(settings->language, scene->ui->languages.items[widget->value].code);
    } else if (text_equal(name, "scale")) {
        settings->interface_percent =
            INTERFACE_PERCENT_MIN + widget->value * INTERFACE_PERCENT_STEP;
    } else {
        settings->music_percent = scene_widget(scene, "music")->value;
        settings->effects_percent = scene_widget(scene, "effects")->value;
        settings->fullscreen = scene_widget(scene, "fullscreen")->value;
        settings->reduced_motion = scene_widget(scene, "reduced_motion")->value;
    }
}

static Action chosen_action(Scene *scene) {
    return (Action)(ACTION_FIRST_REBINDABLE + scene_widget(scene, "keys")->value);
}

static void set_listening(Scene *scene, bool listening) {
    scene_widget(scene, "listening")->hidden = !listening;
    scene->screen.raw_keys = listening;
}

static void rebind(Scene *scene) {
    Phrase title = action_title(scene->ui, chosen_action(scene));
    widget_set_text(scene_widget(scene, "prompt"),
                    TR(scene->ui, "settings.press", {"action", .text = title.text}));
    set_listening(scene, true);
}

static void cancel(Scene *scene) {
    set_listening(scene, false);
}

static void reset(Scene *scene) {
    scene->ui->settings.bindings = bindings_default();
}

static void hear_key(Scene *scene, const Event *event) {
    Ui *ui = scene->ui;
    if (!scene->screen.raw_keys || event->kind != EVENT_KEY_DOWN || event->repeat) {
        return;
    }
    Action action = chosen_action(scene);
    Action displaced = event->action;
    set_listening(scene, false);
    if (displaced == ACTION_BACK) {
        return;
    }
    if (!bindings_set(&ui->settings.bindings, action, event->key)) {
        stage_notify(scene->stage, ui_text(ui, "settings.reserved"));
    } else if (displaced != ACTION_NONE && displaced != action) {
        stage_notify(scene->stage, TR(ui, "settings.swapped",
                                      {"action", .text = action_title(ui, displaced).text},
                                      {"key", .text = ui_key_name(ui, displaced).text}));
    }
}

static const SceneAction ACTIONS[] = {
    {"change", .run = change},
    {"rebind", .press = rebind},
    {"cancel", .press = cancel},
    {"reset", .press = reset},
    {0},
};

const SceneType SETTINGS_SCENE = {
    .name = "settings",
    .actions = ACTIONS,
    .enter = enter,
    .event = hear_key,
    .update = update,
};
