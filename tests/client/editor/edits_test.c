// What edits do to a file's bytes, undo, saving, and the forecast.
#include <unistd.h>

#include "client/editor/forecaster.h"
#include "client/editor/ini_edit.h"
#include "client/editor/layout_edit.h"
#include "client/editor/map_edit.h"
#include "client/editor/rehearsal.h"
#include "client/editor/wave_clipboard.h"
#include "client/editor/workshop.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/support/program.h"

static const char MAP[] = "\xEF\xBB\xBF# Saved by a spreadsheet\r\nname = Cove  # for now\r\n"
                          "0,2,2,0\r\n1,1,1,4 # the road\r\n\r\n0,2,0,0";
static const char WAVES[] = "# First steps\n"
                            "wave  goblin  ogre  delay  notes\n"
                            "   1       8     0   1500  calm\n"
                            "# Now it hurts\n"
                            "   2      12     1    900\n";

static Workshop workshop;
static Errors errors;
static Document *map, *waves;

static void open_cove(const char *map_text, const char *waves_text) {
    workshop_clear(&workshop);
    scratch_file("pack/cove.map", map_text);
    scratch_file("pack/cove.waves", waves_text);
    workshop_open_map(&workshop, "cove", &errors);
    assert_no_errors(&errors);
    map = workshop.shown[DOCUMENT_MAP];
    waves = workshop.shown[DOCUMENT_WAVES];
}

static void set_up(void) {
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    workshop_choose_pack(&workshop, scratch_path("pack"));
    open_cove(MAP, WAVES);
}

static void tear_down(void) {
    workshop_deinit(&workshop);
    errors_deinit(&errors);
}

SUITE(edits, .init = set_up, .fini = tear_down);

static const char *commit(Document *document) {
    cr_assert(desk_commit(&workshop.desk, document, &errors));
    desk_seal(&workshop.desk);
    return buffer_text(&document->text);
}

static const MapText *map_text(void) {
    return &workshop_draft(&workshop)->map;
}

static WaveSheet sheet(void) {
    return (WaveSheet){&waves->page, &workshop_draft(&workshop)->waves};
}

static bool paste(Cell at, const char *text) {
    return sheet_paste(sheet(), workshop_draft(&workshop)->content, at, text, &errors);
}

Test(edits, a_map_keeps_its_separators_endings_and_comments) {
    cr_assert_str_eq(commit(map), MAP);
    map_paint_line(&map->page, map_text(), (Cell){0, 2}, (Cell){3, 2}, '3');
    commit(map);
    map_set_key(&map->page, map_text(), "name", "Bay");
    commit(map);
    map_resize(&map->page, map_text(), 5, 4);
    cr_assert_str_eq(commit(map),
                     "\xEF\xBB\xBF# Saved by a spreadsheet\r\nname = Bay  # for now\r\n"
                     "0,2,2,0,0\r\n1,1,1,4,0 # the road\r\n\r\n3,3,3,3,0\r\n0,0,0,0,0");
    assert_no_errors(&workshop_draft(&workshop)->errors);
}

Test(edits, waves_keep_their_alignment_notes_and_numbers) {
    sheet_set(sheet(), 0, 1, 100);
    sheet_duplicate(sheet(), (RowRange){0, 0});
    sheet_insert(sheet(), (RowRange){2, 2});
    cr_assert(sheet_move(sheet(), (RowRange){2, 2}, -1));
    sheet_scale(sheet(), (RowRange){1, 2}, 1, 25);
    cr_assert_not(sheet_delete(sheet(), (RowRange){0, 3}));
    cr_assert_str_eq(commit(waves), "# First steps\n"
                                    "wave  goblin  ogre  delay  notes\n"
                                    "   1     100     0   1500  calm\n"
                                    "   2       3     1    900\n"
                                    "# Now it hurts\n"
                                    "   3      25     0   1500  calm\n"
                                    "   4       0     0    900\n");
}

Test(edits, cells_paste_by_place_or_by_header) {
    open_cove(MAP, "1 0 0 0 0 100\n");
    cr_assert(paste((Cell){1, 0}, "2\t3\r\n\t4\r\n"));
    cr_assert_str_eq(commit(waves), "1 2 3 0 0 100\n0 0 4 0 0 100\n");
    cr_assert(paste((Cell){3, 1}, "Wave\tDelay (ms)\tDragons\tHealth\n7\t50\t9\t150\n"));
    commit(waves);
    const Draft *draft = workshop_draft(&workshop);
    assert_no_errors(&draft->errors);
    const Waves *table = &draft->content->waves;
    cr_assert(table->rows.items[1].delay_ms == 50 && table->rows.items[1].health_percent == 150);
    cr_assert(waves_counts(table, 1)[4] == 9 && table->rows.items[0].health_percent == 100);

    cr_assert_not(paste((Cell){0, 0}, "1\t2\n3\t#N/A\n"));
    assert_error(&errors, "clipboard:2: '#N/A' is not a whole number");
    cr_assert_not(paste((Cell){0, 0}, "1,500\t2\n"));
    assert_error(&errors, "clipboard:1: write whole numbers");
}

Test(edits, a_pasted_column_never_shifts) {
    open_cove(MAP, "goblin delay health\n1 10 100\n2 20 100\n3 30 100\n");
    cr_assert(paste((Cell){2, 0}, "110%\n\n130\xC2\xA0%\n"));
    cr_assert(paste((Cell){1, 1}, "\n5,50,150\n") && paste((Cell){1, 0}, "7"));
    cr_assert_str_eq(commit(waves), "goblin delay health\n1 7 110\n5 50 150\n3 30 130\n");
    static const char *const GROUPED[] = {"1,500\n", "1 500\n", "1.500\n", "2,5\n", "1,1,050\n"};
    for (size_t i = 0; i < COUNT_OF(GROUPED); i++) {
        cr_assert_not(paste((Cell){1, 0}, GROUPED[i]), "%s", GROUPED[i]);
    }
}

Test(edits, a_spreadsheets_table_stays_one_through_edits) {
    open_cove(MAP, "Wave #,Ogres,Delay (ms),Health %,Notes\n\"1\",\"3\",\"900\",\"150%\",a\n");
    sheet_scale(sheet(), (RowRange){0, 0}, 3, 200);
    sheet_set(sheet(), 0, 1, 1);
    sheet_set(sheet(), 0, 2, 500);
    sheet_add_column(sheet(), workshop_draft(&workshop)->content, (Column){.role = COLUMN_BOSSES});
    cr_assert_str_eq(commit(waves), "Wave #,Ogres,Delay (ms),Health %,boss_count,Notes\n"
                                    "\"1\",\"1\",\"500\",\"300%\", 0,a\n");
    assert_no_errors(&workshop_draft(&workshop)->errors);
    Buffer copied = {0};
    sheet_copy(sheet(), (RowRange){0, 0}, &copied);
    cr_assert_str_eq(buffer_text(&copied),
                     "Wave #\tOgres\tDelay (ms)\tHealth %\tboss_count\n1\t1\t500\t300\t0\n");
    cr_assert(paste((Cell){0, 0}, buffer_text(&copied)));
    ARRAY_FREE(&copied);
}

static void edit_map(Random *random) {
    Cell from = {random_below(random, 9) - 1, random_below(random, 9) - 1};
    Cell to = {random_below(random, 9), random_below(random, 9)};
    int32_t kind = random_below(random, 4);
    if (kind == 0) {
        map_resize(&map->page, map_text(), to.x, to.y);
    } else if (kind == 1) {
        map_set_key(&map->page, map_text(), to.x % 2 ? "name" : "about", to.y % 2 ? "Gate #2" : "");
    } else {
        (kind == 2 ? map_paint_line : map_paint_box)(&map->page, map_text(), from, to,
                                                     (char)('0' + random_below(random, 10)));
    }
    commit(map);
    cr_assert_gt(map_text()->grid.height, 0, "%s", buffer_text(&map->text));
}

static void edit_waves(Random *random) {
    RowRange rows = {.first = random_below(random, sheet_rows(sheet()))};
    rows.last = min32(rows.first + random_below(random, 3), sheet_rows(sheet()) - 1);
    switch (random_below(random, 6)) {
    case 0:
        sheet_insert(sheet(), rows);
        break;
    case 1:
        sheet_duplicate(sheet(), rows);
        break;
    case 2:
        sheet_delete(sheet(), rows);
        break;
    case 3:
        sheet_move(sheet(), rows, random_chance(random, 50) ? 1 : -1);
        break;
    case 4:
        sheet_scale(sheet(), rows, 1, random_below(random, 150));
        break;
    default:
        cr_assert(paste((Cell){1, rows.last}, "5\t10000\n60\t7\n"));
    }
    commit(waves);
    ARRAY_EACH (error, &workshop_draft(&workshop)->errors.kept) {
        cr_assert_not(text_ends_with(error->file, ".waves"), "%s", error_brief(error).text);
    }
}

static void edit_layout(Random *random, Document *document) {
    Layout layout = {0};
    layout_read(&layout, document_source(document), &errors);
    assert_no_errors(&errors);
    int32_t count = (int32_t)layout.widgets.count;
    const WidgetSpec *spec = count > 0 ? &layout.widgets.items[random_below(random, count)] : NULL;
    int32_t kind = spec ? random_below(random, 4) : 0;
    if (kind == 0) {
        layout_add(&document->page, &layout, random_below(random, WIDGET_KIND_COUNT),
                   spec ? spec->name : "");
    } else if (kind == 1) {
        layout_move(&document->page, spec, random_below(random, 9), (Rect){0, 0, 900, 600},
                    (Rect){(float)random_below(random, 500), 40, 80, 30});
    } else {
        (kind == 2 ? layout_duplicate : layout_delete)(&document->page, &layout, spec);
    }
    commit(document);
    layout_deinit(&layout);
}

static char *all_text(Document *layout) {
    return text_format("%s|%s|%s", buffer_text(&map->text), buffer_text(&waves->text),
                       buffer_text(&layout->text));
}

Test(edits, undo_passes_every_state_back_to_the_original_bytes_and_redo_returns) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Random random = {seed};
        open_cove(MAP, WAVES);
        cr_assert(workshop_open_layout(&workshop, "title", &errors));
        Document *layout = workshop.shown[DOCUMENT_LAYOUT];
        Paths states = {0};
        ARRAY_PUSH(&states,
                   text_format("%s|%s|%s", MAP, WAVES, file_text("data/layouts/title.ini")));
        for (int step = 0; step < 60; step++) {
            size_t done = workshop.desk.done;
            int32_t kind = random_below(&random, 7);
            if (kind == 6 && desk_undo(&workshop.desk)) {
                free(states.items[--states.count]);
            } else if (kind < 2) {
                edit_layout(&random, layout);
            } else {
                (kind < 4 ? edit_map : edit_waves)(&random);
            }
            if (workshop.desk.done > done) {
                ARRAY_PUSH(&states, all_text(layout));
            }
        }
        cr_assert_gt(states.count, 20);
        for (size_t i = 1; i < 2 * states.count - 1; i++) {
            bool back = i < states.count;
            cr_assert((back ? desk_undo : desk_redo)(&workshop.desk));
            char *text = all_text(layout);
            cr_assert_str_eq(text, states.items[back ? states.count - 1 - i : i + 1 - states.count],
                             "seed %d, step %zu", (int)seed, i);
            free(text);
        }
        paths_deinit(&states);
    }
}

Test(edits, a_file_that_changed_on_disk_is_taken_in_or_else_a_conflict) {
    Desk *desk = &workshop.desk;
    const char *path = scratch_file("pack/cove.waves", "3 0 0 0 0 100\n");
    cr_assert_null(desk_find_conflict(desk));
    desk_refresh(desk, waves);
    cr_assert_str_eq(buffer_text(&waves->text), "3 0 0 0 0 100\n");
    cr_assert_not(desk_is_modified(desk));

    sheet_set(sheet(), 0, 0, 4);
    commit(waves);
    scratch_file("pack/cove.waves", "5 0 0 0 0 100\n");
    desk_refresh(desk, waves);
    cr_assert_eq(desk_find_conflict(desk), waves);
    cr_assert(desk_save(desk, &errors));
    cr_assert_str_eq(file_text(path), "4 0 0 0 0 100\n");
    cr_assert(!desk_is_modified(desk) && desk_undo(desk) && desk_undo(desk));
    cr_assert_str_eq(buffer_text(&waves->text), WAVES);
}

Test(edits, the_draft_follows_the_packs_units_and_a_new_map_uses_them) {
    cr_assert_eq(workshop_draft(&workshop)->content->enemies.count, 5);
    uint64_t revision = workshop_revision(&workshop);
    workshop_refresh(&workshop, waves);
    cr_assert_eq(workshop_revision(&workshop), revision);
    scratch_file("pack/enemies.ini", "[enemy rat]\nhealth=1\nspeed=1");
    workshop_refresh(&workshop, waves);
    cr_assert_eq(workshop_draft(&workshop)->content->enemies.count, 1);

    cr_assert(workshop_open_map(&workshop, "sewer", &errors));
    const Waves *table = &workshop_draft(&workshop)->content->waves;
    cr_assert(table->rows.count == 1 && table->rows.items[0].total > 0);
}

Test(edits, default_waves_are_saved_through_their_link_and_without_the_map) {
    const char *export = scratch_file("pack/export.csv", "1,0,0,0,0,100\n");
    cr_assert_eq(symlink("export.csv", scratch_path("pack/default.waves")), 0);
    cr_assert(workshop_open_map(&workshop, "brookside", &errors));
    waves = workshop.shown[DOCUMENT_WAVES];
    sheet_set(sheet(), 0, 0, 4);
    commit(waves);
    cr_assert(desk_save(&workshop.desk, &errors));
    cr_assert_str_eq(file_text(export), "4,0,0,0,0,100\n");
    cr_assert_not(file_exists(scratch_path("pack/brookside.map")));
}

Test(edits, shipped_files_are_saved_as_the_users_copies) {
    workshop_clear(&workshop);
    workshop_choose_pack(&workshop, "data/pack");
    cr_assert(workshop_open_map(&workshop, "brookside", &errors));
    workshop.shown[DOCUMENT_MAP]->due = true;
    cr_assert(desk_save(&workshop.desk, &errors));
    cr_assert_str_eq(file_text(scratch_path("data/breakwater/packs/mine/brookside.map")),
                     file_text("data/pack/brookside.map"));
    cr_assert_str_eq(file_text(scratch_path("data/breakwater/packs/mine/brookside.waves")),
                     file_text("data/pack/default.waves"));
}

Test(edits, the_forecast_is_of_the_last_edit) {
    Forecaster forecaster = {0};
    open_cove(file_text("data/pack/brookside.map"), file_text("data/pack/default.waves"));
    forecaster_start(&forecaster, workshop_draft(&workshop)->content);
    open_cove(MAP, "1 0 0 0 0 100\n0 0 0 0 500 1\n");
    forecaster_start(&forecaster, workshop_draft(&workshop)->content);
    WAIT_UNTIL(!forecaster_poll(&forecaster));
    for (size_t bot = 0; bot < FORECASTER_BOTS; bot++) {
        const BotForecast *forecast = &forecaster.forecasts[bot];
        cr_assert(forecast->matches > 0 && forecast->victories == 0 && forecast->waves.count == 2);
        cr_assert_eq(forecast->waves.items[1].defeats, forecast->matches);
    }
    forecaster_deinit(&forecaster);
}

Test(edits, a_rehearsal_reaches_its_wave_or_says_where_the_bot_fell) {
    Rehearsal rehearsal = {0};
    open_cove(MAP, "1 0 0 0 0 100\n0 0 0 0 500 1\n1 0 0 0 0 100\n");
    for (int32_t wave = 2; wave <= 3; wave++) {
        rehearsal_start(&rehearsal, workshop_draft(&workshop)->content, wave);
        WAIT_UNTIL(rehearsal.done);
        cr_assert_eq(rehearsal.arrived, wave == 2);
        cr_assert_eq(bot_match_world(&rehearsal.match)->view.match.wave, 2);
    }
    rehearsal_end(&rehearsal);
}
