// The wave editor: its buttons and their shortcuts, and the forecast that follows each edit.
#include "client/editor/wave_clipboard.h"
#include "client/scenes/editors/wave_cursor.h"
#include "client/scenes/editors/wave_trial.h"
#include "common/base/number.h"
#include "common/base/text.h"

enum {
    SCALE_PERCENT_MAX = 10000
};

typedef struct {
    Editor editor;
    Forecaster forecaster;
    const Document *forecast_map;
    Hash forecast_hash;
    WaveTrial trial;
    WaveCursor cursor;
    Columns addable;
} WaveScene;

static WaveScene *wave_scene(Scene *scene) {
    return CONTAINER_OF(scene, WaveScene, editor.scene);
}

static void refresh(Editor *editor) {
    WaveScene *self = wave_scene(&editor->scene);
    const Draft *draft = workshop_draft(editor->workshop);
    // A table that cannot be played keeps its own last forecast, but never another's.
    if (self->forecast_map != editor_document(editor)->partner) {
        self->forecast_map = editor_document(editor)->partner;
        self->forecast_hash = 0;
        forecaster_deinit(&self->forecaster);
    }
    if (draft->errors.count == 0 && draft->content->hash != self->forecast_hash) {
        self->forecast_hash = draft->content->hash;
        forecaster_start(&self->forecaster, draft->content);
    }
    // The enemies that it offers may have changed.
    scene_widget(&editor->scene, "column_chooser")->hidden = true;
    wave_cursor_settle(&self->cursor);
}

// Commits, and selects `count` rows from `first` on.
static void commit_rows(WaveScene *self, int32_t first, int32_t count) {
    if (editor_commit(&self->editor)) {
        wave_cursor_select(&self->cursor, (Cell){self->editor.selection->column, first},
                           first + count - 1);
    }
}

static void change_rows(WaveScene *self, const char *action) {
    WaveTable table = wave_cursor_table(&self->cursor);
    RowRange rows = selected_rows(table.selection);
    int32_t count = rows.last - rows.first + 1;
    int32_t step = text_equal(action, "move_down") - text_equal(action, "move_up");
    if (text_equal(action, "insert")) {
        sheet_insert(table.sheet, rows);
        commit_rows(self, rows.last + 1, 1);
    } else if (text_equal(action, "duplicate")) {
        sheet_duplicate(table.sheet, rows);
        commit_rows(self, rows.last + 1, count);
    } else if (step != 0 && sheet_move(table.sheet, rows, step)) {
        commit_rows(self, rows.first + step, count);
    } else if (step == 0 && sheet_delete(table.sheet, rows)) {
        commit_rows(self, rows.first, 1);
    } else {
        ui_play(table.ui, SOUND_REFUSE);
    }
}

static void press_row_button(Scene *scene, const Event *event) {
    change_rows(wave_scene(scene), event->widget->spec.name);
}

static void scale(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    int64_t percent = 0;
    if (!wave_table_has_cells(&table)) {
        return;
    }
    if (!number_parse_percent(widget_text(scene_widget(scene, "percent")), 0, &percent) ||
        percent < 0 || percent > SCALE_PERCENT_MAX) {
        stage_notify(scene->stage,
                     TR(scene->ui, "editor.bad_percent", {"most", .number = SCALE_PERCENT_MAX}));
        return;
    }
    sheet_scale(table.sheet, selected_rows(table.selection), table.selection->column,
                (int32_t)percent);
    editor_commit(&self->editor);
}

static void paste(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    char *text = scene->ui->device->clipboard_read(scene->ui->device);
    Errors errors = {0};
    Cell at = {table.selection->column, selected_rows(table.selection).first};
    if (sheet_paste(table.sheet, table.draft->content, at, text, &errors)) {
        editor_commit(&self->editor);
    } else {
        workshop_revert(self->editor.workshop, editor_document(&self->editor));
    }
    stage_complain(scene->stage, &errors);
    free(text);
}

static void copy(Scene *scene) {
    WaveTable table = wave_cursor_table(&wave_scene(scene)->cursor);
    Buffer text = {0};
    sheet_copy(table.sheet, selected_rows(table.selection), &text);
    scene->ui->device->clipboard_write(scene->ui->device, buffer_text(&text));
    ARRAY_FREE(&text);
}

static void offer_column(WaveScene *self, const WaveTable *table, Column column) {
    if (sheet_find_column(table->sheet, column) < 0) {
        ARRAY_PUSH(&self->addable, column);
        widget_add_row(scene_widget(&self->editor.scene, "columns"),
                       (Row){.text = column_title(table->ui, table->draft->content, column)});
    }
}

static void offer_columns(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    widget_clear_rows(scene_widget(scene, "columns"));
    self->addable.count = 0;
    offer_column(self, &table, (Column){.role = COLUMN_HEALTH});
    offer_column(self, &table, (Column){.role = COLUMN_BOSSES});
    for (int32_t kind = 0; kind < (int32_t)table.draft->content->enemies.count; kind++) {
        offer_column(self, &table, (Column){.role = COLUMN_ENEMY, .enemy = kind});
    }
    scene_widget(scene, "columns")->value = 0;
    scene_widget(scene, "column_chooser")->hidden = false;
}

static void add_column(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    size_t chosen = (size_t)scene_widget(scene, "columns")->value;
    scene_widget(scene, "column_chooser")->hidden = true;
    if (chosen < self->addable.count && wave_table_has_cells(&table)) {
        sheet_add_column(table.sheet, table.draft->content, self->addable.items[chosen]);
        editor_commit(&self->editor);
    }
}

static void try_wave(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    if (table.draft->errors.count == 0) {
        wave_trial_start(&self->trial, scene, table.draft->content,
                         selected_rows(table.selection).first + 1,
                         text_equal(event->widget->spec.name, "play_wave"));
    }
}

static void close_dialog(Scene *scene) {
    scene_widget(scene, "column_chooser")->hidden = true;
    wave_trial_end(&wave_scene(scene)->trial, scene);
}

static void use_keys(WaveScene *self, const Event *event) {
    Nav nav = event_nav(event);
    if (event->control && (nav == NAV_UP || nav == NAV_DOWN)) {
        change_rows(self, nav == NAV_UP ? "move_up" : "move_down");
    } else if (nav == NAV_DUPLICATE || (nav == NAV_DELETE && event->control)) {
        change_rows(self, nav == NAV_DUPLICATE ? "duplicate" : "delete");
    } else if (nav == NAV_COPY || nav == NAV_PASTE) {
        (nav == NAV_COPY ? copy : paste)(&self->editor.scene);
    } else {
        wave_cursor_press(&self->cursor, event);
    }
}

static void hear(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    if (scene->screen.dialog) {
        return;
    }
    if (event_is_pointer(event) && event->widget) {
        wave_cursor_point(&self->cursor, event);
    } else if (event->kind >= EVENT_KEY_DOWN && event->kind <= EVENT_COMPOSE &&
               wave_table_has_cells(&table)) {
        use_keys(self, event);
    }
    wave_cursor_show(&self->cursor);
}

static void update(Scene *scene) {
    static const char *const NEED_CELLS[] = {"insert",  "duplicate", "delete",
                                             "move_up", "move_down", "scale",
                                             "copy",    "paste",     "new_column"};
    WaveScene *self = wave_scene(scene);
    WaveTable table = wave_cursor_table(&self->cursor);
    if (forecaster_poll(&self->forecaster)) {
        stage_keep_awake(scene->stage);
    }
    wave_trial_update(&self->trial, scene, scene->stage->step_seconds);
    wave_cursor_show(&self->cursor);
    for (size_t i = 0; i < COUNT_OF(NEED_CELLS); i++) {
        scene_widget(scene, NEED_CELLS[i])->disabled = !wave_table_has_cells(&table);
    }
    scene_widget(scene, "watch_wave")->disabled = table.draft->errors.count > 0;
    scene_widget(scene, "play_wave")->disabled = table.draft->errors.count > 0;
    editor_show_status(&self->editor, &table.draft->errors, ui_text(scene->ui, "editor.wave_hint"));
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    WaveScene *self = wave_scene(scene);
    if (text_equal(area->spec.name, "trial_field")) {
        wave_trial_draw(&self->trial, scene->ui, area->rect, list);
    } else {
        WaveTable table = wave_cursor_table(&self->cursor);
        wave_table_draw(&table, list);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const WaveScene *self = (const WaveScene *)scene;
    const Selection *selection = self->editor.selection;
    buffer_printf(out, "selection %d %d %d\n", selection->column, selection->row,
                  selection->other_row);
    for (size_t bot = 0; bot < FORECASTER_BOTS; bot++) {
        const BotForecast *forecast = &self->forecaster.forecasts[bot];
        if (forecast->finished) {
            buffer_printf(out, "forecast#%zu waves %zu\n", bot, forecast->waves.count);
        }
    }
}

static void leave(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    wave_trial_end(&self->trial, scene);
    forecaster_deinit(&self->forecaster);
    ARRAY_FREE(&self->addable);
}

static const EditorType EDITOR = {
    .kind = DOCUMENT_WAVES,
    .list = editor_list_maps,
    .open = editor_open_map,
    .refresh = refresh,
    .hear = hear,
    .update = update,
    .draw = draw,
};

static void enter(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    self->cursor = (WaveCursor){.editor = &self->editor, .forecasts = self->forecaster.forecasts};
    widget_set_text(scene_widget(scene, "percent"), "120");
    editor_enter(scene, &EDITOR);
}

static const SceneAction ACTIONS[] = {
    {"change_rows", .run = press_row_button},
    {"scale", .press = scale},
    {"copy", .press = copy},
    {"paste", .press = paste},
    {"new_column", .press = offer_columns},
    {"add_column", .press = add_column},
    {"try", .run = try_wave},
    {"close", .press = close_dialog},
    {0},
};

const SceneType WAVE_EDITOR_SCENE = {EDITOR_SCENE("wave_editor", WaveScene), .actions = ACTIONS,
                                     .enter = enter, .leave = leave, .describe = describe};
