// The list of saved matches. It fills in as they are read, one at a time and off this thread.
#include <time.h>

#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"
#include "common/files/files.h"

typedef struct {
    char *row;
    char *story; // Who played and how it went, or what is wrong with the file.
    const char *icon;
    Content *content; // NULL if it is damaged. Matches on the same content share one.
} Summary;

typedef struct {
    Scene scene;
    ReplayPaths paths;
    ARRAY(Summary) summaries; // Of the first so many paths.
    Reading *reading;
    Battlefield field;
} ReplaysScene;

static ReplaysScene *replays_of(Scene *scene) {
    return CONTAINER_OF(scene, ReplaysScene, scene);
}

static NumberText date_text(uint64_t seconds_since_1970) {
    NumberText date = {""};
    struct tm local;
    if (seconds_since_1970 == 0 || !localtime_r(&(time_t){(time_t)seconds_since_1970}, &local) ||
        !strftime(date.text, sizeof date.text, "%Y-%m-%d %H:%M", &local)) {
        *date.text = '\0';
    }
    return date;
}

static Content *share_content(const ReplaysScene *replays, Content *content) {
    ARRAY_EACH (summary, &replays->summaries) {
        if (summary->content && summary->content->hash == content->hash) {
            return content_retain(summary->content);
        }
    }
    return content_retain(content);
}

static char *story_of(const Ui *ui, const Reading *reading) {
    const View *view = &reading->ending;
    Buffer names = {0};
    // Two to a line, so that no name is broken across lines.
    static const char *const BEFORE[SEATS_MAX] = {"", ", ", ",\n", ", "};
    int32_t named = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (view->seats[seat].status != SEAT_EMPTY) {
            buffer_printf(&names, "%s%s", BEFORE[named++], seat_text(ui, view, seat).text);
        }
    }
    const Difficulty *level = &reading->replay.content->difficulties.items[view->match.difficulty];
    char *story = text_format(
        "%s%s",
        TR(ui, "replays.story", {"outcome", .text = outcome_text(ui, &view->match)},
           {"wave", .number = view->match.wave}, {"difficulty", .text = pack_text(ui, level->name)},
           {"length", .text = duration_text(view->tick).text},
           {"players", .text = buffer_text(&names)}),
        reading->replay.complete ? "" : ui_text(ui, "replays.cut_short"));
    ARRAY_FREE(&names);
    return story;
}

static Summary summarise(const ReplaysScene *replays, const Reading *reading, const char *path) {
    const Ui *ui = replays->scene.ui;
    if (reading->errors.count > 0) {
        Phrase fault = ui_cause(ui, reading->errors.kept.items[0].message);
        return (Summary){
            text_format("%s\t%s", path_name(path), ui_text(ui, "replays.damaged")),
            text_format("%s", TR(ui, "replay.unreadable", {"reason", .text = fault.text})),
            .icon = "close"};
    }
    const Replay *replay = &reading->replay;
    const Match *match = &reading->ending.match;
    bool won = match->phase == PHASE_VICTORY;
    bool lost = match->phase == PHASE_DEFEAT;
    return (Summary){text_format("%s\t%s\t%s", pack_text(ui, replay->content->map.name),
                                 TR(ui, "match.wave_number", {"a", .number = match->wave}),
                                 date_text(reading->date).text),
                     story_of(ui, reading),
                     won    ? "star"
                     : lost ? "skull"
                            : "pause",
                     share_content(replays, replay->content)};
}

static void read_next(ReplaysScene *replays) {
    Archive *archive = replays->scene.stage->archive;
    size_t next = replays->summaries.count;
    archive->calls->release_reading(replays->reading);
    replays->reading = next < replays->paths.count
                           ? archive->calls->read_replay(archive, replays->paths.items[next])
                           : NULL;
}

static Row row_of(const ReplaysScene *replays, size_t index) {
    if (index >= replays->summaries.count) {
        return (Row){path_name(replays->paths.items[index]), .colour = COLOUR_STONE};
    }
    const Summary *summary = &replays->summaries.items[index];
    return (Row){summary->row, ui_sprite(replays->scene.ui, "icon/%s", summary->icon),
                 summary->content ? 0 : COLOUR_EMBER};
}

static void enter(Scene *scene) {
    ReplaysScene *replays = replays_of(scene);
    replays->paths = scene->stage->archive->calls->list_replays();
    Widget *list = scene_widget(scene, "matches");
    list->value = replays->paths.count > 0 ? 0 : -1;
    for (size_t i = 0; i < replays->paths.count; i++) {
        widget_add_row(list, row_of(replays, i));
        if (text_equal(replays->paths.items[i], scene->stage->journey.replay.text)) {
            list->value = (int32_t)i;
        }
    }
    read_next(replays);
}

static const Summary *chosen(Scene *scene) {
    const ReplaysScene *replays = replays_of(scene);
    size_t row = (size_t)scene_widget(scene, "matches")->value;
    return row < replays->summaries.count ? &replays->summaries.items[row] : NULL;
}

static void update(Scene *scene) {
    ReplaysScene *replays = replays_of(scene);
    Widget *list = scene_widget(scene, "matches");
    if (replays->reading && replays->reading->done) {
        size_t row = replays->summaries.count;
        Summary summary = summarise(replays, replays->reading, replays->paths.items[row]);
        ARRAY_PUSH(&replays->summaries, summary);
        widget_set_row(list, row, row_of(replays, row));
        read_next(replays);
    }
    if (replays->reading) {
        stage_keep_awake(scene->stage);
    }
    const Summary *summary = chosen(scene);
    widget_set_text(scene_widget(scene, "story"), summary ? summary->story : "");
    scene_widget(scene, "no_preview")->hidden = summary && summary->content;
    scene_widget(scene, "delete")->disabled = list->value < 0;
    scene_widget(scene, "watch")->disabled = list->value < 0 || (summary && !summary->content);
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    const Summary *summary = chosen(scene);
    if (summary && summary->content) {
        battlefield_draw_preview(&replays_of(scene)->field, scene->ui, summary->content, area->rect,
                                 list);
    }
}

static void summary_deinit(Summary *summary) {
    free(summary->row);
    free(summary->story);
    content_release(summary->content);
}

static void leave(Scene *scene) {
    ReplaysScene *replays = replays_of(scene);
    scene->stage->archive->calls->release_reading(replays->reading);
    ARRAY_EACH (summary, &replays->summaries) {
        summary_deinit(summary);
    }
    ARRAY_EACH (path, &replays->paths) {
        free(*path);
    }
    ARRAY_FREE(&replays->summaries);
    ARRAY_FREE(&replays->paths);
    battlefield_deinit(&replays->field);
}

static void watch(Scene *scene) {
    if (!scene_widget(scene, "watch")->disabled) {
        TEXT_COPY(scene->stage->journey.replay.text,
                  replays_of(scene)->paths.items[scene_widget(scene, "matches")->value]);
        stage_go(scene->stage, "replay");
    }
}

// Asks whether to delete the chosen replay, or puts the question away.
static void toggle_question(Scene *scene) {
    Widget *dialog = scene_widget(scene, "deleting");
    dialog->hidden = !dialog->hidden || scene_widget(scene, "matches")->value < 0;
    screen_focus(&scene->screen, scene_widget(scene, dialog->hidden ? "matches" : "keep"));
}

static void drop_row(ReplaysScene *replays, Widget *list, size_t row) {
    free(replays->paths.items[row]);
    ARRAY_REMOVE(&replays->paths, row, 1);
    if (row < replays->summaries.count) {
        summary_deinit(&replays->summaries.items[row]);
        ARRAY_REMOVE(&replays->summaries, row, 1);
    }
    widget_clear_rows(list);
    for (size_t i = 0; i < replays->paths.count; i++) {
        widget_add_row(list, row_of(replays, i));
    }
    list->value = min32((int32_t)row, (int32_t)replays->paths.count - 1);
    read_next(replays);
}

static void erase(Scene *scene) {
    ReplaysScene *replays = replays_of(scene);
    Widget *list = scene_widget(scene, "matches");
    size_t row = (size_t)list->value;
    Errors errors = {0};
    if (scene->stage->archive->calls->delete_replay(replays->paths.items[row], &errors)) {
        drop_row(replays, list, row);
    }
    stage_report(scene->stage, "replays.undeleted", &errors);
    toggle_question(scene);
}

static const SceneAction ACTIONS[] = {{"watch", .press = watch},
                                      {"delete", .press = toggle_question},
                                      {"erase", .press = erase},
                                      {0}};

const SceneType REPLAYS_SCENE = {.name = "replays",
                                 .size = sizeof(ReplaysScene),
                                 .actions = ACTIONS,
                                 .enter = enter,
                                 .update = update,
                                 .draw = draw,
                                 .leave = leave};
