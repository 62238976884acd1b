// The wave editor. A field lies over the selected cell, and the table takes the keys that move it.
#include "client/scenes/editors/editor.h"
#include "client/scenes/editors/wave_table.h"
#include "client/scenes/editors/wave_trial.h"
#include "common/base/number.h"
#include "common/base/text.h"

enum {
    ROWS_A_NOTCH = 3,
    SCALE_PERCENT_MAX = 10000,
};

typedef struct {
    Editor editor;
    Forecaster forecaster;
    const Document *forecast_map;
    Hash forecast_hash;
    WaveTrial trial;
    Cell scroll;
    bool typing; // The field has the text that is being typed, rather than the cell's.
    Columns addable;
} WaveScene;

static WaveScene *wave_scene(Scene *scene) {
    return CONTAINER_OF(scene, WaveScene, editor.scene);
}

static WaveTable table_of(WaveScene *self) {
    Editor *editor = &self->editor;
    Draft *draft = workshop_draft(editor->workshop);
    return (WaveTable){editor->scene.ui,
                       scene_widget(&editor->scene, "table")->rect,
                       {editor_page(editor), &draft->waves},
                       draft,
                       editor->selection,
                       self->forecaster.outlooks,
                       self->scroll};
}

static bool has_cells(const WaveTable *table) {
    return sheet_rows(table->sheet) > 0 && wave_table_shows(table, table->selection->column);
}

// Puts the field on the selected cell, with its text selected so that typing replaces it.
static void show_cell(WaveScene *self) {
    WaveTable table = table_of(self);
    Cell cell = {table.selection->column, table.selection->row};
    Widget *field = scene_widget(&self->editor.scene, "cell");
    field->rect = wave_table_rect(&table, cell);
    field->hidden = !has_cells(&table) || field->rect.width == 0;
    if (!self->typing && has_cells(&table)) {
        TableRow words = {0};
        sheet_read_row(table.sheet, cell.y, &words);
        widget_set_text(field,
                        (size_t)cell.x < words.words.count ? words.words.items[cell.x].text : "");
        field->mark = 0;
        field->caret = strlen(widget_text(field));
        row_deinit(&words);
    }
}

// Brings the selection within the table, and the table's view to it.
static void settle(WaveScene *self) {
    WaveTable table = table_of(self);
    Selection *selection = self->editor.selection;
    int32_t last_row = max32(0, sheet_rows(table.sheet) - 1);
    int32_t last_column = max32(0, (int32_t)table.sheet.outline->columns.count - 1);
    selection->row = clamp32(selection->row, 0, last_row);
    selection->other_row = clamp32(selection->other_row, 0, last_row);
    selection->column = clamp32(selection->column, 0, last_column);
    if (!wave_table_shows(&table, selection->column)) {
        selection->column += selection->column < last_column ? 1 : -(last_column > 0);
    }
    int32_t room = wave_table_room(&table).y;
    table.scroll.y = clamp32(table.scroll.y, selection->row - room + 1, selection->row);
    table.scroll.y = clamp32(table.scroll.y, 0, max32(0, last_row + 1 - room));
    table.scroll.x = min32(table.scroll.x, selection->column);
    while (table.scroll.x < selection->column &&
           wave_table_rect(&table, (Cell){selection->column, selection->row}).width == 0) {
        table.scroll.x++;
    }
    self->scroll = table.scroll;
    show_cell(self);
}

static void select_cells(WaveScene *self, Cell cell, int32_t other_row) {
    Selection *selection = self->editor.selection;
    *selection = (Selection){selection->document, cell.y, other_row, cell.x};
    self->typing = false;
    desk_seal(&self->editor.workshop->desk);
    settle(self);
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
    self->typing = false;
    settle(self);
}

static void enter(Scene *scene) {
    static const EditorCalls CALLS = {DOCUMENT_WAVES, editor_list_maps, editor_open_map, refresh,
                                      NULL};
    widget_set_text(scene_widget(scene, "percent"), "120");
    editor_enter(&wave_scene(scene)->editor, &CALLS);
}

static void type_in_cell(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
    Widget *field = event->widget;
    char *typed = text_format("%s", widget_text(field));
    size_t caret = field->caret;
    int64_t value = 0;
    if (!*typed || number_parse(typed, 0, &value)) {
        sheet_set(table.sheet, table.selection->row, table.selection->column, value);
        editor_continue(&self->editor);
    }
    self->typing = true;
    widget_set_text(field, typed);
    field->caret = field->mark = caret;
    free(typed);
}

// Commits, and selects `count` rows from `first` on.
static void commit_rows(WaveScene *self, int32_t first, int32_t count) {
    if (editor_commit(&self->editor)) {
        select_cells(self, (Cell){self->editor.selection->column, first}, first + count - 1);
    }
}

static void change_rows(WaveScene *self, const char *action) {
    WaveTable table = table_of(self);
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

static void scale(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
    int64_t percent = 0;
    if (event->kind != EVENT_ACTIVATED || !has_cells(&table)) {
        return;
    }
    if (!number_parse(widget_text(scene_widget(scene, "percent")), 0, &percent) || percent < 0 ||
        percent > SCALE_PERCENT_MAX) {
        stage_notify(scene->stage,
                     TR(scene->ui, "editor.bad_percent", {"most", .number = SCALE_PERCENT_MAX}));
        return;
    }
    sheet_scale(table.sheet, selected_rows(table.selection), table.selection->column,
                (int32_t)percent);
    editor_commit(&self->editor);
}

static void paste(Scene *scene, const Event *event) {
    (void)event;
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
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

static void copy(Scene *scene, const Event *event) {
    (void)event;
    WaveTable table = table_of(wave_scene(scene));
    Buffer text = {0};
    sheet_copy(table.sheet, selected_rows(table.selection), &text);
    scene->ui->device->clipboard_write(scene->ui->device, buffer_text(&text));
    ARRAY_FREE(&text);
}

static void offer_columns(Scene *scene, const Event *event) {
    (void)event;
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
    const Content *content = table.draft->content;
    Widget *list = scene_widget(scene, "columns");
    widget_clear_rows(list);
    self->addable.count = 0;
    for (int32_t i = -2; i < (int32_t)content->enemies.count; i++) {
        Column column = {.role = i == -2   ? COLUMN_HEALTH
                                 : i == -1 ? COLUMN_BOSSES
                                           : COLUMN_ENEMY,
                         .enemy = i};
        if (sheet_find_column(table.sheet, column) < 0) {
            ARRAY_PUSH(&self->addable, column);
            widget_add_row(list, (Row){.text = column_title(scene->ui, content, column)});
        }
    }
    list->value = 0;
    scene_widget(scene, "column_chooser")->hidden = false;
}

static void add_column(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
    size_t chosen = (size_t)scene_widget(scene, "columns")->value;
    scene_widget(scene, "column_chooser")->hidden = event->kind == EVENT_ACTIVATED;
    if (event->kind == EVENT_ACTIVATED && chosen < self->addable.count && has_cells(&table)) {
        sheet_add_column(table.sheet, table.draft->content, self->addable.items[chosen]);
        editor_commit(&self->editor);
    }
}

static void try_wave(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    WaveTable table = table_of(self);
    if (table.draft->errors.count == 0) {
        wave_trial_start(&self->trial, scene, table.draft->content,
                         selected_rows(table.selection).first + 1,
                         text_equal(event->widget->spec.name, "play_wave"));
    }
}

static void close_dialog(Scene *scene, const Event *event) {
    (void)event;
    scene_widget(scene, "column_chooser")->hidden = true;
    wave_trial_end(&wave_scene(scene)->trial, scene);
}

static void scroll_to(WaveScene *self, const WaveTable *table, int32_t row) {
    self->scroll.y = clamp32(row, 0, max32(0, sheet_rows(table->sheet) - wave_table_room(table).y));
}

static void use_pointer(WaveScene *self, const Event *event) {
    WaveTable table = table_of(self);
    const Screen *screen = &self->editor.scene.screen;
    bool held = screen->pressed == event->widget;
    if (event->kind == EVENT_WHEEL) {
        scroll_to(self, &table, self->scroll.y - (int32_t)lroundf(event->wheel * ROWS_A_NOTCH));
    } else if (held && wave_table_on_bar(&table, screen->press_point)) {
        float along = (event->at.y - table.area.y) / table.area.height;
        scroll_to(self, &table,
                  (int32_t)(along * (float)sheet_rows(table.sheet)) -
                      wave_table_room(&table).y / 2);
    } else if (held) {
        Cell cell = wave_table_cell(&table, event->at);
        bool extends = event->shift || event->kind == EVENT_POINTER_MOVE;
        select_cells(self, cell, extends ? table.selection->other_row : cell.y);
    }
}

// Says whether the key moved the selection.
static bool move_selection(WaveScene *self, const WaveTable *table, const Event *event) {
    int32_t page = wave_table_room(table).y;
    int32_t onwards = event->shift ? -1 : 1;
    const Cell steps[NAV_PASTE + 1] = {
        [NAV_UP] = {0, -1},         [NAV_DOWN] = {0, 1},         [NAV_LEFT] = {-1, 0},
        [NAV_RIGHT] = {1, 0},       [NAV_TAB] = {onwards, 0},    [NAV_ENTER] = {0, onwards},
        [NAV_PAGE_UP] = {0, -page}, [NAV_PAGE_DOWN] = {0, page}, [NAV_HOME] = {0, -WAVES_MAX},
        [NAV_END] = {0, WAVES_MAX},
    };
    Nav nav = event_nav(event);
    Cell step = steps[nav];
    if (step.x == 0 && step.y == 0) {
        return false;
    }
    Cell cell = {table->selection->column + step.x, table->selection->row + step.y};
    cell.x += wave_table_shows(table, cell.x) ? 0 : step.x;
    bool extends = event->shift && nav != NAV_TAB && nav != NAV_ENTER;
    select_cells(self, cell, extends ? table->selection->other_row : cell.y);
    return true;
}

static void use_keys(WaveScene *self, const Event *event) {
    Scene *scene = &self->editor.scene;
    WaveTable table = table_of(self);
    Nav nav = event_nav(event);
    if (event->control && (nav == NAV_UP || nav == NAV_DOWN)) {
        change_rows(self, nav == NAV_UP ? "move_up" : "move_down");
    } else if (nav == NAV_DUPLICATE || (nav == NAV_DELETE && event->control)) {
        change_rows(self, nav == NAV_DUPLICATE ? "duplicate" : "delete");
    } else if (nav == NAV_COPY || nav == NAV_PASTE) {
        (nav == NAV_COPY ? copy : paste)(scene, event);
    } else if (nav == NAV_SELECT_ALL) {
        select_cells(self, (Cell){table.selection->column, 0}, WAVES_MAX);
    } else if (!move_selection(self, &table, event) && scene->screen.raw_keys) {
        scene->screen.raw_keys = false;
        Event heard = screen_handle(&scene->screen, *event);
        scene->screen.raw_keys = true;
        if (heard.kind == EVENT_CHANGED && text_equal(heard.widget->spec.name, "cell")) {
            type_in_cell(scene, &heard);
        }
    }
}

// The cell has the keyboard unless another field or a dialog wants it.
static void focus_cell(Scene *scene) {
    Screen *screen = &scene->screen;
    Widget *cell = scene_widget(scene, "cell");
    bool in_dialog = false;
    ARRAY_EACH (widget, &screen->widgets) {
        in_dialog |= widget->spec.kind == WIDGET_DIALOG && !widget->hidden;
    }
    if (!screen->focused && !in_dialog && !cell->hidden) {
        screen_focus(screen, cell);
    }
    screen->raw_keys = screen->focused == cell && !in_dialog;
}

static void hear(Scene *scene, const Event *event) {
    WaveScene *self = wave_scene(scene);
    if (!editor_event(&self->editor, event) && !scene->screen.dialog) {
        WaveTable table = table_of(self);
        if (event_is_pointer(event) && event->widget) {
            use_pointer(self, event);
        } else if (event->kind >= EVENT_KEY_DOWN && event->kind <= EVENT_COMPOSE &&
                   has_cells(&table)) {
            use_keys(self, event);
        }
    }
    focus_cell(scene);
}

static void update(Scene *scene) {
    static const char *const NEED_CELLS[] = {"insert",  "duplicate", "delete",
                                             "move_up", "move_down", "scale",
                                             "copy",    "paste",     "new_column"};
    WaveScene *self = wave_scene(scene);
    if (!editor_update(&self->editor)) {
        return;
    }
    WaveTable table = table_of(self);
    if (forecaster_poll(&self->forecaster)) {
        stage_keep_awake(scene->stage);
    }
    wave_trial_update(&self->trial, scene, scene->stage->step_seconds);
    show_cell(self);
    focus_cell(scene);
    for (size_t i = 0; i < COUNT_OF(NEED_CELLS); i++) {
        scene_widget(scene, NEED_CELLS[i])->disabled = !has_cells(&table);
    }
    scene_widget(scene, "watch_wave")->disabled = table.draft->errors.count > 0;
    scene_widget(scene, "play_wave")->disabled = table.draft->errors.count > 0;
    editor_show_status(&self->editor, &table.draft->errors, ui_text(scene->ui, "editor.wave_hint"));
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    WaveScene *self = wave_scene(scene);
    if (text_equal(area->spec.name, "trial_field")) {
        wave_trial_draw(&self->trial, scene->ui, area->rect, list);
    } else if (editor_is_current(&self->editor)) {
        WaveTable table = table_of(self);
        wave_table_draw(&table, list);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const WaveScene *self = (const WaveScene *)scene;
    const Selection *selection = self->editor.selection;
    buffer_printf(out, "selection %d %d %d\n", selection->column, selection->row,
                  selection->other_row);
    for (size_t bot = 0; bot < FORECASTER_BOTS; bot++) {
        const ForecastSoFar *outlook = &self->forecaster.outlooks[bot];
        if (outlook->finished) {
            buffer_printf(out, "forecast#%zu waves %zu\n", bot, outlook->waves.count);
        }
    }
}

static void leave(Scene *scene) {
    WaveScene *self = wave_scene(scene);
    wave_trial_end(&self->trial, scene);
    forecaster_deinit(&self->forecaster);
    ARRAY_FREE(&self->addable);
}

static const SceneAction ACTIONS[] = {
    {"change_rows", .run = press_row_button},
    {"scale", .run = scale},
    {"copy", .run = copy},
    {"paste", .run = paste},
    {"new_column", .run = offer_columns},
    {"add_column", .run = add_column},
    {"try", .run = try_wave},
    {"close", .run = close_dialog},
    {0},
};

const SceneType WAVE_EDITOR_SCENE = {
    .name = "wave_editor",
    .shared_layout = EDITOR_BAR,
    .size = sizeof(WaveScene),
    .actions = ACTIONS,
    .enter = enter,
    .event = hear,
    .update = update,
    .draw = draw,
    .leave = leave,
    .describe = describe,
};
