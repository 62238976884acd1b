// Times a frame of the horde, or of the waves in a file that is named, beside a bare SDL loop that
// copies the same enemies to the same places. Fails if ours costs more than twice as much.
#include <time.h>

#include "client/platform/app.h"
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/scenes.h"
#include "common/forecast/bot_match.h"

enum {
    FRAMES = 90
};

static const double RATIO_MAX = 2;

typedef struct {
    SDL_Texture *texture;
    SDL_Rect from, to;
} Copy;

typedef struct {
    App *app;
    BotMatch match;
    Theatre theatre;
    Battlefield field;
    ARRAY(Copy) copies;
} Bench;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void draw_ours(Bench *bench) {
    App *app = bench->app;
    theatre_play(&bench->theatre, bot_match_world(&bench->match)->view.tick,
                 1.0 / TICKS_PER_SECOND);
    draw_begin(&app->list, app->ui.canvas.bounds);
    battlefield_fit(&bench->field, &app->ui, bench->theatre.content, app->ui.canvas.bounds,
                    &app->list);
    battlefield_draw_ground(&bench->field, &app->list);
    battlefield_draw_match(&bench->field, &bench->theatre, &app->list);
    renderer_draw(&app->renderer, &app->list, app->ui.canvas.scale);
    SDL_RenderPresent(app->window.renderer);
}

static void gather_copies(Bench *bench) {
    App *app = bench->app;
    bench->copies.count = 0;
    ARRAY_EACH (command, &app->list.commands) {
        if (command->kind != DRAW_SPRITE ||
            !strstr(app->ui.sprites.items[command->sprite.id].name, "/walk")) {
            continue;
        }
        Baked baked = art_sprite(&app->art, &app->ui.sprites.items[command->sprite.id]);
        const Cel *cel = &baked.entry->cels.items[2 * command->sprite.frame];
        SDL_Rect from = cel->source;
        // Our frame may have left the page tinted, which would slow the bare loop down.
        AtlasPage *page = &baked.atlas->pages.items[cel->page];
        SDL_SetTextureColorMod(page->texture, 255, 255, 255);
        SDL_SetTextureAlphaMod(page->texture, 255);
        page->tint = COLOUR_WHITE;
        ARRAY_PUSH(&bench->copies, (Copy){page->texture,
                                          from,
                                          {(int)command->rect.x - from.w / 2,
                                           (int)command->rect.y - from.h, from.w, from.h}});
    }
}

static void draw_bare(Bench *bench) {
    SDL_Renderer *renderer = bench->app->window.renderer;
    SDL_RenderClear(renderer);
    ARRAY_EACH (copy, &bench->copies) {
        SDL_RenderCopy(renderer, copy->texture, &copy->from, &copy->to);
    }
    SDL_RenderPresent(renderer);
}

static double time_ms(void (*draw)(Bench *bench), Bench *bench) {
    double start = cpu_ms();
    draw(bench);
    return cpu_ms() - start;
}

// Until the workers have nothing left to do, as their time would count as ours.
static void bake_art(Bench *bench, Errors *errors) {
    Art *art = &bench->app->art;
    do {
        art_collect(art, errors);
        draw_ours(bench);
        art_order(art, true);
        SDL_Delay(10);
    } while (art->ordered.count > 0);
}

static bool measure(Bench *bench) {
    double ours = 0;
    double bare = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        bot_match_step(&bench->match);
        theatre_follow(&bench->theatre, &bench->match.news);
        ours += time_ms(draw_ours, bench);
        gather_copies(bench);
        bare += time_ms(draw_bare, bench);
    }
    SDL_RendererInfo info;
    SDL_GetRendererInfo(bench->app->window.renderer, &info);
    printf("%s renderer, %zu enemies, %zu allies, CPU a frame: ours %.1f ms, bare %.1f ms, ratio "
           "%.2f\n",
           info.name, bench->copies.count, (size_t)bench->theatre.allies.count, ours / FRAMES,
           bare / FRAMES, ours / bare);
    return ours <= RATIO_MAX * bare;
}

int main(int count, char **words) {
    Errors errors = {0};
    Pack pack = {0};
    Bench bench = {0};
    if (pack_load(&pack,
                  (PackPaths){.folder = "tests/bench/horde", .waves = count > 1 ? words[1] : NULL},
                  &errors)) {
        bench.app = app_open((AppOptions){1280, 720, .first_scene = "title"}, SCENES, &errors);
    }
    bool met = false;
    if (bench.app) {
        Content *content = pack.items[0].content;
        bot_match_init(&bench.match, content, (MatchTerms){1, 1, .strategy = STRATEGY_IDLE}, false);
        bot_match_step(&bench.match);
        theatre_open(&bench.theatre, content, &bot_match_world(&bench.match)->view);
        bake_art(&bench, &errors);
        met = measure(&bench);
        battlefield_deinit(&bench.field);
        theatre_close(&bench.theatre);
        bot_match_deinit(&bench.match);
        ARRAY_FREE(&bench.copies);
        app_close(bench.app);
    }
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    pack_deinit(&pack);
    return met ? EXIT_DONE : EXIT_BAD_INPUT;
}
