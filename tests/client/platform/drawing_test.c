// From image files to the pixels of a frame, through the workers and SDL's software renderer.
#include <SDL_image.h>

#include "client/platform/renderer.h"
#include "client/platform/sheet.h"
#include "common/base/text.h"
#include "common/files/files.h"
#include "tests/support/program.h"

enum {
    SIDE = 100
};

static const Colour RED = 0xff0000ffU;
static const Colour GREEN = 0x00ff00ffU;
static const Colour BLUE = 0x0000ffffU;
static const Rect WHOLE = {0, 0, SIDE, SIDE};
static const Spot MIDDLE = {50, 50};

static SDL_Surface *window;
static Workers workers;
static Sprites sprites;
static Art art;
static Renderer renderer;
static DrawList list;
static Errors errors;

static void set_up(void) {
    window = pixels_new(SIDE, SIDE);
    renderer.sdl = SDL_CreateSoftwareRenderer(window);
    renderer.art = &art;
    workers_start(&workers);
    art_init(&art, renderer.sdl, &workers, &sprites,
             (ArtFolders){text_format("%s", scratch_path("shipped")),
                          text_format("%s", scratch_path("own"))});
    draw_set_cell_size(&list, ART_UNITS_PER_CELL);
    draw_begin(&list, WHOLE);
}

static void tear_down(void) {
    workers_stop(&workers);
    renderer_deinit(&renderer);
    art_deinit(&art);
    SDL_DestroyRenderer(renderer.sdl);
    SDL_FreeSurface(window);
    draw_list_deinit(&list);
    errors_deinit(&errors);
    ARRAY_FREE(&sprites);
}

SUITE(drawing, .init = set_up, .fini = tear_down);

// 20 units square: one colour on the left, and another on the right.
static void save_svg(const char *name, Colour left, Colour right) {
    char *text =
        text_format("<svg width='20' height='20'><rect width='10' height='20' "
                    "fill='#%06x'/><rect x='10' width='10' height='20' fill='#%06x'/></svg>",
                    left >> 8, right >> 8);
    scratch_file(name, text);
    free(text);
}

static const char *save_png(const char *name, Colour left, Colour right) {
    const char *path = scratch_file(name, "");
    SDL_Surface *image = pixels_new(20, 20);
    SDL_FillRect(image, NULL, 0xff000000U | right >> 8);
    SDL_FillRect(image, &(SDL_Rect){0, 0, 10, 20}, 0xff000000U | left >> 8);
    cr_assert_eq(IMG_SavePNG(image, path), 0);
    SDL_FreeSurface(image);
    return path;
}

static bool is_sharp_after_a_frame(float scale) {
    art_collect(&art, &errors);
    renderer_draw(&renderer, &list, scale);
    SDL_RenderFlush(renderer.sdl);
    art_order(&art, false);
    return art_is_sharp(&art);
}

static void show(float scale) {
    WAIT_UNTIL(is_sharp_after_a_frame(scale));
}

static const Sprite *load(const char *catalogue, const char *name) {
    cr_assert(sprites_read(&sprites, source_of("art.ini", catalogue), &errors));
    show(1);
    return sprites_find(&sprites, "%s", name);
}

static Colour colour_at(int x, int y) {
    return pixels_row(window, y)[x] << 8 | 0xffU;
}

// SDL's blending is a little inexact.
static void expect_colour(int x, int y, Colour expected) {
    SDL_Color a = colour_to_sdl(colour_at(x, y));
    SDL_Color b = colour_to_sdl(expected);
    cr_expect(abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) < 12, "%d,%d is %08x, not %08x", x,
              y, colour_at(x, y), expected);
}

Test(drawing, frames_come_from_strips_and_numbered_files_and_face_either_way) {
    save_png("shipped/strip.png", RED, GREEN);
    save_png("shipped/step01.png", RED, RED);
    save_png("shipped/step02.png", GREEN, BLUE);
    const Sprite *strip = load("[sprite strip]\nfile=strip.png\nframes=2\nrate=1\n"
                               "[sprite enemy/steps]\nfile=step##.png\nframes=2\nrate=1\n"
                               "[sprite steps]\nfile=step##.png\nframes=2\nrate=1\n",
                               "strip");
    draw_sprite(&list, strip, (Spot){20, 10}, (Pose){0});
    draw_sprite(&list, strip, (Spot){40, 10}, (Pose){.seconds = 1});
    // An enemy's mirror image is baked, and the other's is made as it is drawn.
    Pose turned = {.seconds = 1, .mirrored = true};
    draw_sprite(&list, sprites_find(&sprites, "enemy/steps"), (Spot){50, 40}, turned);
    draw_sprite(&list, sprites_find(&sprites, "steps"), (Spot){50, 70}, turned);
    show(1);
    assert_no_errors(&errors);
    expect_colour(20, 10, RED);
    expect_colour(40, 10, GREEN);
    for (int y = 40; y <= 70; y += 30) {
        expect_colour(45, y, BLUE);
        expect_colour(55, y, GREEN);
    }
}

Test(drawing, only_what_is_drawn_is_waited_for_and_old_pixels_stretch_meanwhile) {
    save_svg("shipped/a.svg", RED, GREEN);
    const Sprite *drawn = load("[sprite a]\nfile=a.svg\n[sprite b]\nfile=a.svg\n", "a");
    draw_sprite(&list, drawn, (Spot){20, 20}, (Pose){0});
    show(1);
    cr_assert_null(art.renditions.items[PICTURES_MAX + 1].baked.entry);

    cr_assert_not(is_sharp_after_a_frame(2));
    expect_colour(23, 40, RED);
    show(2);
    cr_assert_eq(art_sprite(&art, drawn).entry->frame_width, 40);

    art_order(&art, true);
    WAIT_UNTIL(is_sharp_after_a_frame(2) && art.ordered.count == 0);
    cr_assert_eq(art_sprite(&art, sprites_find(&sprites, "b")).entry->frame_width, 40);
}

Test(drawing, a_saved_image_shows_at_every_size_and_a_broken_one_changes_nothing) {
    save_svg("shipped/a.svg", RED, RED);
    const Sprite *sprite = load("[sprite a]\nfile=a.svg\n", "a");
    draw_sprite(&list, sprite, (Spot){10, 10}, (Pose){0});
    draw_picture(&list, sprite, (Rect){30, 30, 60, 60}, (Pose){0});
    show(1);
    for (size_t broken = 0; broken <= 1; broken++) {
        save_svg("own/a.svg", GREEN, GREEN);
        if (broken) {
            scratch_file("own/a.svg", "<svg");
        }
        sprites.items[0].stale = true;
        show(1);
        expect_colour(10, 10, GREEN);
        expect_colour(60, 60, GREEN);
        cr_assert_eq(art.complaints.count, broken);
    }
    assert_no_errors(&errors);
}

Test(drawing, more_sizes_than_are_kept_can_be_drawn_in_turn) {
    save_svg("shipped/a.svg", RED, GREEN);
    const Sprite *sprite = load("[sprite a]\nfile=a.svg\n", "a");
    for (int side = 1; side < 2 * PICTURES_MAX; side++) {
        draw_begin(&list, WHOLE);
        draw_picture(&list, sprite, (Rect){0, 0, (float)side, (float)side}, (Pose){0});
        is_sharp_after_a_frame(1);
    }
    show(1);
    cr_assert_eq(art_picture(&art, sprite, 2 * PICTURES_MAX - 1).entry->frame_width,
                 2 * PICTURES_MAX - 1);
}

Test(drawing, a_skin_is_tinted_clipped_and_may_be_larger_than_the_window) {
    save_svg("shipped/a.svg", COLOUR_WHITE, GREEN);
    const Sprite *skin = load("[sprite skin/a]\nfile=a.svg\nborder=4\n", "skin/a");
    draw_clip_begin(&list, (Rect){0, 0, SIDE, 50});
    draw_skin(&list, skin, (Rect){10, -2000, 80, 4000}, RED | BLUE);
    draw_clip_end(&list);
    show(1);
    expect_colour(9, 25, COLOUR_NIGHT);
    expect_colour(10, 25, RED | BLUE);
    expect_colour(89, 25, 0x000000ffU);
    expect_colour(10, 50, COLOUR_NIGHT);
    cr_assert_leq(renderer.cache.pixels, SIDE * SIDE);
}

Test(drawing, a_ring_far_larger_than_the_window_costs_no_more_than_the_window) {
    const float radius = 20000;
    draw_ring(&list, (Spot){MIDDLE.x - radius, MIDDLE.y}, radius, 4, RED);
    draw_circle(&list, (Spot){-3 * radius, 0}, radius, GREEN);
    show(1);
    expect_colour(44, 50, COLOUR_NIGHT);
    expect_colour(48, 50, RED);
    expect_colour(52, 50, COLOUR_NIGHT);
    cr_assert_leq(renderer.cache.pixels, SIDE * SIDE);
}

static void expect_refusal(const char *path, int frames, float scale, const char *reason) {
    Sheet sheet;
    cr_assert_not(sheet_load(&sheet, path, frames, scale, &errors));
    assert_error(&errors, reason);
    errors_deinit(&errors);
}

Test(drawing, a_bad_image_is_refused_with_its_reason_before_it_is_decoded) {
    expect_refusal(scratch_file("a.svg", ""), 1, 0, "it is empty");
    expect_refusal(scratch_file("a.svg", "<svg/>"), 1, 0, "1 to 8192 pixels");
    expect_refusal(scratch_file("a.svg", "<svg width='99000' height='1000'/>"), 99, 8,
                   "too many pixels");
    const char *path = save_png("a.png", RED, RED);
    expect_refusal(path, 3, 0, "does not divide");

    Buffer file = {0};
    file_read(path, SHEET_FILE_BYTES_MAX, &file, &errors);
    file_save(path, (Bytes){file.items, 20}, FILE_SHARED, &errors);
    expect_refusal(path, 1, 0, "cut short");
    bytes_write_be32(file.items + 20, 1 << 30); // Its height.
    file_save(path, buffer_bytes(&file), FILE_SHARED, &errors);
    expect_refusal(path, 1, 0, "1 to 8192 pixels");
    ARRAY_FREE(&file);
}

Test(drawing, a_face_of_bitmaps_lends_no_letters) {
    scratch_file("fonts/wide.bdf",
                 "STARTFONT 2.1\nFONT -a-wide-medium-r-normal--1-10-75-75-p-80-iso10646-1\n"
                 "SIZE 1 75 75\nFONTBOUNDINGBOX 8 1 0 0\nSTARTPROPERTIES 6\nFAMILY_NAME \"Wide\"\n"
                 "PIXEL_SIZE 1\nFONT_ASCENT 1\nFONT_DESCENT 0\nCHARSET_REGISTRY \"ISO10646\"\n"
                 "CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR own\nENCODING 63000\n"
                 "SWIDTH 500 0\nDWIDTH 136 0\nBBX 8 1 0 0\nBITMAP\nFF\nENDCHAR\nENDFONT\n");
    char *config = text_format("<fontconfig><dir>%s</dir><dir>/usr/share/fonts/truetype/quicksand"
                               "</dir><cachedir>%s</cachedir></fontconfig>",
                               scratch_path("fonts"), scratch_path("cache"));
    setenv("FONTCONFIG_FILE", scratch_file("fonts.conf", config), 1);
    free(config);
    static Fonts fonts;
    cr_assert(fonts_init(&fonts, &errors));
    cr_expect_geq(fonts.faces->nfont, 2);
    cr_expect_eq(fonts_width(&fonts, bytes_of_text("\uf618"), 20),
                 fonts_width(&fonts, bytes_of_text("\uf619"), 20));
    fonts_deinit(&fonts);
}
