// Moves the selection and the view, and keeps the field on the selected cell.
#include "client/scenes/editors/wave_cursor.h"

#include "common/base/number.h"
#include "common/base/text.h"

enum {
    ROWS_A_NOTCH = 3
};

WaveTable wave_cursor_table(WaveCursor *cursor) {
    Editor *editor = cursor->editor;
    Draft *draft = workshop_draft(editor->workshop);
    return (WaveTable){editor->scene.ui,
                       scene_widget(&editor->scene, "table")->rect,
                       {editor_page(editor), &draft->waves},
                       draft,
                       editor->selection,
                       cursor->forecasts,
                       cursor->scroll};
}

// Puts the field on the selected cell, with its text selected so that typing replaces it.
static void show_cell(WaveCursor *cursor) {
    WaveTable table = wave_cursor_table(cursor);
    Cell cell = {table.selection->column, table.selection->row};
    Widget *field = scene_widget(&cursor->editor->scene, "cell");
    field->rect = wave_table_rect(&table, cell);
    field->hidden = !wave_table_has_cells(&table) || field->rect.width == 0;
    if (!cursor->typing && wave_table_has_cells(&table)) {
        TableRow words = {0};
        sheet_read_row(table.sheet, cell.y, &words);
        widget_set_text(field,
                        (size_t)cell.x < words.words.count ? words.words.items[cell.x].text : "");
        field->mark = 0;
        field->caret = strlen(widget_text(field));
        row_deinit(&words);
    }
}

void wave_cursor_settle(WaveCursor *cursor) {
    cursor->typing = false;
    WaveTable table = wave_cursor_table(cursor);
    Selection *selection = cursor->editor->selection;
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
    cursor->scroll = table.scroll;
    wave_cursor_show(cursor);
}

void wave_cursor_select(WaveCursor *cursor, Cell cell, int32_t other_row) {
    Selection *selection = cursor->editor->selection;
    *selection = (Selection){selection->document, cell.y, other_row, cell.x};
    desk_seal(&cursor->editor->workshop->desk);
    wave_cursor_settle(cursor);
}

static void type_in_cell(WaveCursor *cursor, Widget *field) {
    WaveTable table = wave_cursor_table(cursor);
    char *typed = text_format("%s", widget_text(field));
    size_t caret = field->caret;
    int64_t value = 0;
    if (!*typed || sheet_parse(table.sheet, table.selection->column, typed, &value)) {
        sheet_set(table.sheet, table.selection->row, table.selection->column, value);
        editor_continue(cursor->editor);
    }
    cursor->typing = true;
    widget_set_text(field, typed);
    field->caret = field->mark = caret;
    free(typed);
}

static void scroll_to(WaveCursor *cursor, const WaveTable *table, int32_t row) {
    cursor->scroll.y =
        clamp32(row, 0, max32(0, sheet_rows(table->sheet) - wave_table_room(table).y));
}

void wave_cursor_point(WaveCursor *cursor, const Event *event) {
    WaveTable table = wave_cursor_table(cursor);
    const Screen *screen = &cursor->editor->scene.screen;
    bool held = screen->pressed == event->widget;
    if (event->kind == EVENT_WHEEL) {
        scroll_to(cursor, &table, cursor->scroll.y - (int32_t)lroundf(event->wheel * ROWS_A_NOTCH));
    } else if (held && wave_table_on_bar(&table, screen->press_point)) {
        float along = (event->at.y - table.area.y) / table.area.height;
        scroll_to(cursor, &table,
                  (int32_t)(along * (float)sheet_rows(table.sheet)) -
                      wave_table_room(&table).y / 2);
    } else if (held) {
        Cell cell = wave_table_cell(&table, event->at);
        bool extends = event->shift || event->kind == EVENT_POINTER_MOVE;
        wave_cursor_select(cursor, cell, extends ? table.selection->other_row : cell.y);
    }
}

// Says whether the key moved the selection.
static bool move_selection(WaveCursor *cursor, const WaveTable *table, const Event *event) {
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
    wave_cursor_select(cursor, cell, extends ? table->selection->other_row : cell.y);
    return true;
}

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

void wave_cursor_press(WaveCursor *cursor, const Event *event) {
    Screen *screen = &cursor->editor->scene.screen;
    WaveTable table = wave_cursor_table(cursor);
    if (event_nav(event) == NAV_SELECT_ALL) {
        wave_cursor_select(cursor, (Cell){table.selection->column, 0}, WAVES_MAX);
    } else if (!move_selection(cursor, &table, event) && screen->raw_keys) {
        screen->raw_keys = false;
        Event heard = screen_handle(screen, *event);
        screen->raw_keys = true;
        if (heard.kind == EVENT_CHANGED && text_equal(heard.widget->spec.name, "cell")) {
            type_in_cell(cursor, heard.widget);
        }
    }
}

void wave_cursor_show(WaveCursor *cursor) {
    show_cell(cursor);
    focus_cell(&cursor->editor->scene);
}
