// Lays the table out and draws it.
#include "client/scenes/editors/wave_table.h"

#include "client/scenes/battlefield/wardrobe.h"
#include "client/scenes/wording.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const float ROW_HEIGHT = 28;
static const float HEAD_HEIGHT = 58;
static const float NUMBER_WIDTH = 48;
static const float COLUMN_WIDTH_MIN = 66;
static const float BAR_WIDTH = 14;
static const float FORECAST_SHARE = 0.39F;
static const float TEXT_SIZE = 17;
static const float SMALL_SIZE = 14;

RowRange selected_rows(const Selection *selection) {
    return (RowRange){min32(selection->row, selection->other_row),
                      max32(selection->row, selection->other_row)};
}

static const Columns *columns_of(const WaveTable *table) {
    return &table->sheet.outline->columns;
}

bool wave_table_shows(const WaveTable *table, int32_t column) {
    return (size_t)column < columns_of(table)->count &&
           columns_of(table)->items[column].role != COLUMN_NUMBER;
}

bool wave_table_has_cells(const WaveTable *table) {
    return sheet_rows(table->sheet) > 0 && wave_table_shows(table, table->selection->column);
}

const char *column_title(const Ui *ui, const Content *content, Column column) {
    static const char *const KEYS[] = {[COLUMN_DELAY] = "editor.delay",
                                       [COLUMN_HEALTH] = "editor.health",
                                       [COLUMN_BOSSES] = "editor.bosses"};
    if (column.role == COLUMN_ENEMY) {
        return pack_text(ui, content->enemies.items[column.enemy].name);
    }
    return column.role < COUNT_OF(KEYS) ? ui_text(ui, KEYS[column.role]) : "?";
}

static int32_t shown_between(const WaveTable *table, int32_t first, int32_t end) {
    int32_t count = 0;
    for (int32_t column = first; column < end; column++) {
        count += wave_table_shows(table, column);
    }
    return count;
}

static Rect cells_area(const WaveTable *table) {
    Rect area = table->area;
    return (Rect){area.x + NUMBER_WIDTH, area.y + HEAD_HEIGHT,
                  area.width * (1 - FORECAST_SHARE) - NUMBER_WIDTH, area.height - HEAD_HEIGHT};
}

Cell wave_table_room(const WaveTable *table) {
    Rect cells = cells_area(table);
    int32_t shown = shown_between(table, 0, (int32_t)columns_of(table)->count);
    return (Cell){max32(1, min32(shown, (int32_t)(cells.width / COLUMN_WIDTH_MIN))),
                  max32(1, (int32_t)(cells.height / ROW_HEIGHT))};
}

Rect wave_table_rect(const WaveTable *table, Cell cell) {
    Rect cells = cells_area(table);
    Cell room = wave_table_room(table);
    Cell place = {shown_between(table, table->scroll.x, cell.x), cell.y - table->scroll.y};
    bool in_view = wave_table_shows(table, cell.x) && cell.x >= table->scroll.x &&
                   place.x < room.x && place.y >= 0 && place.y < room.y;
    float width = cells.width / (float)room.x;
    return (Rect){cells.x + (float)place.x * width, cells.y + (float)place.y * ROW_HEIGHT,
                  in_view ? width : 0, ROW_HEIGHT};
}

Cell wave_table_cell(const WaveTable *table, Spot spot) {
    int32_t row = table->scroll.y + (int32_t)floorf((spot.y - cells_area(table).y) / ROW_HEIGHT);
    Cell cell = {table->selection->column, clamp32(row, 0, max32(0, sheet_rows(table->sheet) - 1))};
    for (int32_t column = 0; column < (int32_t)columns_of(table)->count; column++) {
        Rect box = wave_table_rect(table, (Cell){column, table->scroll.y});
        cell.x = spot.x >= box.x && spot.x < box.x + box.width ? column : cell.x;
    }
    return cell;
}

bool wave_table_on_bar(const WaveTable *table, Spot spot) {
    return spot.x >= table->area.x + table->area.width - BAR_WIDTH;
}

static void put_text(const WaveTable *table, const char *text, Rect box, float size, Colour colour,
                     DrawList *list) {
    draw_text(list, table->ui, text, rect_inset(box, 3, 0),
              (TextStyle){size, colour, ANCHOR_CENTRE, .wrap = false});
}

// The part of a row that belongs to one bot.
static Rect forecast_box(const WaveTable *table, Rect row, size_t bot) {
    rect_cut_right(&row, BAR_WIDTH);
    Rect both = rect_cut_right(&row, table->area.width * FORECAST_SHARE - BAR_WIDTH);
    float width = both.width / FORECASTER_BOTS;
    return (Rect){both.x + width * (float)bot + 8, both.y, width - 8, both.height};
}

static void draw_head(const WaveTable *table, DrawList *list) {
    static const char *const ICONS[COLUMN_AMBIGUOUS + 1] = {
        [COLUMN_DELAY] = "reload", [COLUMN_HEALTH] = "heart", [COLUMN_BOSSES] = "boss"};
    static const char *const BOTS[FORECASTER_BOTS] = {"editor.novice", "editor.expert"};
    const Ui *ui = table->ui;
    const Content *content = table->draft->content;
    Rect head = {table->area.x, table->area.y, table->area.width, HEAD_HEIGHT - 2};
    draw_fill(list, head, COLOUR_DEEP_SEA);
    draw_picture(list, ui_sprite(ui, "icon/wave"), (Rect){head.x + 10, head.y + 14, 28, 28},
                 (Pose){0});
    ARRAY_EACH (column, columns_of(table)) {
        Cell top = {(int32_t)(column - columns_of(table)->items), table->scroll.y};
        Rect box = wave_table_rect(table, top);
        if (box.width > 0) {
            bool enemy = column->role == COLUMN_ENEMY;
            const Sprite *icon =
                enemy
                    ? enemy_costume(ui, &content->enemies.items[column->enemy]).idle
                    : ui_sprite(ui, "icon/%s", ICONS[column->role] ? ICONS[column->role] : "close");
            draw_picture(list, icon,
                         rect_inset((Rect){box.x, head.y - 2, box.width, 42}, 0, enemy ? 0 : 8),
                         (Pose){0});
            put_text(table, column_title(ui, content, *column),
                     (Rect){box.x, head.y + 36, box.width, 20}, SMALL_SIZE,
                     top.x == table->selection->column ? COLOUR_GOLD : 0, list);
        }
    }
    for (size_t bot = 0; bot < FORECASTER_BOTS; bot++) {
        const BotForecast *forecast = &table->forecasts[bot];
        Rect box = forecast_box(table, (Rect){head.x, head.y + 6, head.width, 26}, bot);
        put_text(table,
                 TR(ui, BOTS[bot], {"wins", .number = forecast->victories},
                    {"matches", .number = forecast->matches}),
                 box, 16, forecast->finished ? COLOUR_GOLD : COLOUR_STONE, list);
        box = (Rect){box.x, head.y + 36, box.width, 20};
        put_text(table, ui_text(ui, "editor.gold"), rect_cut_right(&box, box.width * 0.4F),
                 SMALL_SIZE, 0, list);
        put_text(table, ui_text(ui, "editor.lives_lost"), box, SMALL_SIZE, 0, list);
    }
}

// Green for how far the enemies came, and red over it for the lives that they took.
static void draw_forecast(const WaveTable *table, const BotForecast *forecast, int32_t row,
                          Rect box, DrawList *list) {
    if ((size_t)row >= forecast->waves.count) {
        put_text(table, forecast->matches > 0 ? ui_text(table->ui, "editor.not_reached") : "", box,
                 SMALL_SIZE, colour_faded(COLOUR_STONE, 0.7F), list);
        return;
    }
    const WaveTotals *wave = &forecast->waves.items[row];
    bool current = table->draft->errors.count == 0;
    put_text(table, number_format(llround(wave_mean(wave, wave->gold_earned)), 0).text,
             rect_cut_right(&box, box.width * 0.4F), TEXT_SIZE,
             current ? COLOUR_GOLD : COLOUR_STONE, list);
    double lost = wave_mean(wave, wave->lives_lost);
    double share = lost / max32(1, table->draft->content->rules.lives);
    Rect track = rect_inset(box, 0, 4);
    Rect bar = track;
    bar.width *= (float)(wave_mean(wave, wave->depth_percent) / PERCENT);
    draw_fill(list, track, colour_faded(COLOUR_INK, 0.8F));
    draw_fill(list, bar, colour_faded(COLOUR_GRASS, 0.35F));
    bar.width = lost > 0 ? track.width * clampf((float)sqrt(share), 0.04F, 1) : 0;
    draw_fill(list, bar, COLOUR_RED);
    put_text(table, number_format(llround(lost * 10), 1).text, box, 15,
             current && lost > 0 ? COLOUR_WHITE : COLOUR_STONE, list);
    if (wave->defeats > 0) {
        draw_picture(list, ui_sprite(table->ui, "icon/skull"), rect_cut_right(&track, track.height),
                     (Pose){0});
    }
}

static bool has_error(const WaveTable *table, int32_t row) {
    bool found = false;
    ARRAY_EACH (error, &table->draft->errors.kept) {
        found |= error->line == table->sheet.outline->lines.items[row] &&
                 text_ends_with(error->file, ".waves");
    }
    return found;
}

static void draw_row(const WaveTable *table, int32_t row, TableRow *words, DrawList *list) {
    Rect line = wave_table_rect(table, (Cell){0, row});
    line.x = table->area.x;
    line.width = table->area.width - BAR_WIDTH;
    RowRange selected = selected_rows(table->selection);
    bool is_selected = row >= selected.first && row <= selected.last;
    draw_fill(list, line,
              is_selected ? colour_faded(COLOUR_SEA, 0.55F)
                          : colour_faded(COLOUR_WHITE, row % 2 ? 0.05F : 0.01F));
    if (has_error(table, row)) {
        draw_fill(list, line, colour_faded(COLOUR_RED, 0.45F));
    }
    put_text(table, number_format(row + 1, 0).text,
             (Rect){line.x, line.y, NUMBER_WIDTH, line.height}, TEXT_SIZE, COLOUR_SAND, list);
    sheet_read_row(table->sheet, row, words);
    for (size_t column = 0; column < words->words.count; column++) {
        const char *text = words->words.items[column].text;
        Rect box = wave_table_rect(table, (Cell){(int32_t)column, row});
        if (box.width > 0) {
            put_text(table, text, box, TEXT_SIZE,
                     text_equal(text, "0") ? colour_faded(COLOUR_STONE, 0.45F) : COLOUR_WHITE,
                     list);
        }
    }
    line.width = table->area.width;
    for (size_t bot = 0; bot < FORECASTER_BOTS; bot++) {
        draw_forecast(table, &table->forecasts[bot], row, forecast_box(table, line, bot), list);
    }
}

void wave_table_draw(const WaveTable *table, DrawList *list) {
    int32_t rows = sheet_rows(table->sheet);
    int32_t room = wave_table_room(table).y;
    TableRow words = {0};
    draw_head(table, list);
    for (int32_t row = table->scroll.y; row < min32(rows, table->scroll.y + room); row++) {
        draw_row(table, row, &words, list);
    }
    row_deinit(&words);
    Rect cells = cells_area(table);
    draw_fill(list, (Rect){cells.x + cells.width + 2, table->area.y, 2, table->area.height},
              COLOUR_INK);
    if (rows > room) {
        float height = fmaxf(ROW_HEIGHT, cells.height * (float)room / (float)rows);
        float top = (cells.height - height) * (float)table->scroll.y / (float)(rows - room);
        draw_rounded(
            list,
            (Rect){table->area.x + table->area.width - BAR_WIDTH + 3, cells.y + top, 8, height}, 4,
            COLOUR_SAND);
    }
}
