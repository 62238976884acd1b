// Allies, enemies, minions and the house, from the back to the front.
#include "client/scenes/battlefield/figures.h"

enum {
    // In a larger crowd, bars and statuses would hide the enemies, so only bosses have them.
    CROWD_SIZE = 400
};

// In the art's units.
static const float BODY_HEIGHT = 16;
static const float FLYING_BODY_HEIGHT = 30;

static const float BOSS_SCALE = 1.6F;
static const double RECOIL_S = 0.1;
static const double LANDING_S = 0.18;
static const double SHAKE_S = 0.35;

typedef struct {
    const Battlefield *field;
    const Theatre *theatre;
    const View *view;
    DrawList *list;
    bool crowded;
    bool shared; // There are several owners to tell apart.
    bool calm;   // Reduced motion.
} Painting;

float body_height(const Battlefield *field, bool flying) {
    return (flying ? FLYING_BODY_HEIGHT : BODY_HEIGHT) * battlefield_art_scale(field);
}

// Slots that follow each other get lanes far apart, on roads that run either way.
static Point in_lane(Point point, int32_t slot) {
    return (Point){point.x + (slot * 3 % 7 - 3) * CELL / 13,
                   point.y + (slot * 2 % 5 - 2) * CELL / 9 - CELL / 12};
}

Spot enemy_foot(const Battlefield *field, Point point, int32_t slot) {
    return battlefield_foot(field, in_lane(point, slot));
}

static float enemy_scale(const Battlefield *field, const Sprite *sprite, bool boss) {
    return battlefield_art_scale(field) * (float)sprite->scale_percent / PERCENT *
           (boss ? BOSS_SCALE : 1);
}

void draw_enemy_sprite(const Battlefield *field, const Sprite *sprite, Spot foot, bool boss,
                       Pose pose, DrawList *list) {
    if (!boss || !sprite) {
        draw_sprite(list, sprite, foot, pose);
        return;
    }
    float scale = enemy_scale(field, sprite, boss);
    Spot pivot = sprite_pivot(sprite);
    float left = pose.mirrored ? sprite->size.width - pivot.x : pivot.x;
    draw_picture(list, sprite,
                 (Rect){foot.x - left * scale, foot.y - pivot.y * scale, sprite->size.width * scale,
                        sprite->size.height * scale},
                 pose);
}

static void draw_house(const Painting *p, const Figure *figure) {
    (void)figure;
    int64_t lives = p->view->match.lives;
    int64_t whole = view_starting_lives(p->view, p->field->content);
    int32_t damage = lives == 0 ? 3 : 3 * lives <= whole ? 2 : 4 * lives <= 3 * whole ? 1 : 0;
    double struck_s = p->theatre->now_s - p->theatre->leaked_s;
    Spot foot = battlefield_spot(p->field, p->field->terrain.house);
    Pose pose = {.seconds = battlefield_idle_seconds(p->field)};
    if (struck_s < SHAKE_S && !p->calm) {
        foot.x += (float)(sin(struck_s * 70) * (1 - struck_s / SHAKE_S)) * p->field->cell / 16;
        pose.tint = 0xffb8b0ffU;
    }
    draw_sprite(p->list, ui_sprite(p->field->ui, "house/%d", damage + 1), foot, pose);
}

static void draw_fighter(const Painting *p, const Costume *costume, Stance stance, Spot foot,
                         int32_t slot) {
    double struck_s = p->theatre->now_s - stance.struck_s;
    bool attacking = costume->attack && struck_s < sprite_seconds(costume->attack);
    // Out of step with its neighbours.
    double idle_s = p->calm ? 0 : p->theatre->now_s + slot * 0.37;
    draw_sprite(p->list, attacking ? costume->attack : costume->idle, foot,
                (Pose){attacking ? struck_s : idle_s, .mirrored = stance.leftwards});
}

static void draw_ally(const Painting *p, const Figure *figure) {
    const Ally *ally = &p->theatre->allies.items[figure->slot];
    Stance stance = theatre_stance(&p->theatre->ally_stances, figure->slot);
    Spot foot = battlefield_foot(p->field, figure->point);
    double falling = p->calm ? 0 : fmax(0, 1 - (p->theatre->now_s - stance.arrived_s) / LANDING_S);
    foot.y -= (float)(falling * falling) * p->field->cell / 3;
    draw_fighter(p, &p->field->wardrobe.allies[ally->kind], stance, foot, figure->slot);
}

static void draw_owner(const Painting *p, const Figure *figure) {
    const Ally *ally = &p->theatre->allies.items[figure->slot];
    Spot foot = battlefield_foot(p->field, figure->point);
    float side = p->field->cell / 3;
    draw_picture(p->list, seat_badge(p->field->ui, ally->owner),
                 (Rect){foot.x - 1.4F * side, foot.y - side / 3, side, side}, (Pose){0});
}

static void draw_minion(const Painting *p, const Figure *figure) {
    const Costume *costume = &p->field->wardrobe.minion;
    Stance stance = theatre_stance(&p->theatre->minion_stances, figure->slot);
    Spot foot = battlefield_foot(p->field, figure->point);
    double age_s = p->theatre->now_s - stance.arrived_s;
    if (costume->death && age_s < sprite_seconds(costume->death)) {
        draw_sprite(p->list, costume->death, foot, (Pose){.seconds = age_s});
    } else {
        draw_fighter(p, costume, stance, foot, figure->slot);
    }
}

static void draw_enemy(const Painting *p, const Figure *figure) {
    const Battlefield *field = p->field;
    const Enemy *enemy = &p->view->enemies.items[figure->slot];
    const EnemyKind *kind = &field->content->enemies.items[enemy->kind];
    Spot foot = enemy_foot(field, figure->point, figure->slot);
    // Its stride follows the ground that it covers, so a slowed one steps slowly.
    Pose pose = {
        (double)figure->distance / (kind->speed_centi * TICKS_PER_SECOND) + figure->slot * 0.13,
        .mirrored =
            road_faces_left(&field->content->map.roads.items[enemy->road], figure->distance)};
    bool detailed = !p->crowded || enemy->boss;
    double struck_s =
        p->theatre->now_s - theatre_stance(&p->theatre->enemy_stances, figure->slot).struck_s;
    if (detailed && !p->calm && struck_s >= 0 && struck_s < RECOIL_S) {
        pose.tint = 0xffb0a0ffU;
    } else if (detailed && figure->distance < CELL / 4) {
        pose.tint = colour_faded(COLOUR_WHITE, 0.2F + 3.2F * (float)figure->distance / CELL);
    }
    draw_enemy_sprite(field, field->wardrobe.enemies[enemy->kind].idle, foot, enemy->boss, pose,
                      p->list);
    foot.y -= body_height(field, kind->flying);
    for (int bit = 0; detailed && bit < STATUS_KINDS; bit++) {
        if (enemy->status & 1 << bit) {
            draw_sprite(p->list, field->wardrobe.statuses[bit], foot,
                        (Pose){.seconds = p->calm ? 0 : pose.seconds});
        }
    }
}

static void draw_health(const Painting *p, const Figure *figure) {
    const Battlefield *field = p->field;
    const Enemy *enemy = &p->view->enemies.items[figure->slot];
    const Sprite *walk = field->wardrobe.enemies[enemy->kind].idle;
    if (!walk || (!enemy->boss && (p->crowded || enemy->wounds == 0))) {
        return;
    }
    const Canvas *canvas = &field->ui->canvas;
    float height = sprite_pivot(walk).y * enemy_scale(field, walk, enemy->boss);
    float edge = fmaxf(1 / canvas->scale, canvas_snap(canvas, field->cell / 44));
    Size size = {canvas_snap(canvas, field->cell * (enemy->boss ? 1.1F : 0.38F)),
                 edge * (enemy->boss ? 8.0F : 4.0F)};
    Spot foot = enemy_foot(field, figure->point, figure->slot);
    Rect bar = {canvas_snap(canvas, foot.x - size.width / 2),
                canvas_snap(canvas, fmaxf(field->area.y, foot.y - height * 0.92F - size.height)),
                size.width, size.height};
    int32_t health = PERCENT - enemy->wounds;
    draw_fill(p->list, bar, COLOUR_INK);
    Rect left = rect_inset(bar, edge, edge);
    left.width = fmaxf(edge, left.width * (float)health / PERCENT);
    draw_fill(p->list, left, health > 55 ? 0x8fe05affU : health > 25 ? COLOUR_GOLD : 0xff5a48ffU);
    if (enemy->boss) {
        draw_sprite(p->list, ui_sprite(field->ui, "marker/boss"),
                    (Spot){bar.x - field->cell / 6, bar.y}, (Pose){0});
    }
}

static void (*const PAINTERS[FIGURE_KIND_COUNT])(const Painting *p, const Figure *figure) = {
    [FIGURE_HOUSE] = draw_house,
    [FIGURE_ALLY] = draw_ally,
    [FIGURE_MINION] = draw_minion,
    [FIGURE_ENEMY] = draw_enemy,
};

static int compare_depths(const void *left, const void *right) {
    const Figure *a = left;
    const Figure *b = right;
    int32_t order = a->depth != b->depth ? a->depth - b->depth : a->point.x - b->point.x;
    return order != 0 ? order : a->slot - b->slot;
}

static void add_figure(Battlefield *field, FigureKind kind, int32_t slot, Point point) {
    ARRAY_PUSH(&field->figures, (Figure){point, point.y, kind, slot, 0});
}

// Returns how many enemies there are.
static size_t gather_figures(Battlefield *field, const Theatre *theatre) {
    const View *view = theatre_view(theatre);
    const Content *content = field->content;
    field->figures.count = 0;
    ROWS_EACH (enemy, &view->enemies) {
        int32_t distance = theatre_distance(theatre, enemy);
        Point point = road_point(&content->map.roads.items[enemy->road], distance);
        int32_t slot = ROWS_SLOT(&view->enemies, enemy);
        int32_t depth = in_lane(point, slot).y +
                        (content->enemies.items[enemy->kind].flying ? CELL * 2 / 3 : 0);
        ARRAY_PUSH(&field->figures, (Figure){point, depth, FIGURE_ENEMY, slot, distance});
    }
    size_t enemies = field->figures.count;
    add_figure(field, FIGURE_HOUSE, 0,
               (Point){field->terrain.house.x, field->terrain.house.y - CELL / 4});
    ROWS_EACH (ally, &theatre->allies) {
        add_figure(field, FIGURE_ALLY, ROWS_SLOT(&theatre->allies, ally), cell_centre(ally->cell));
    }
    ROWS_EACH (minion, &view->minions) {
        add_figure(field, FIGURE_MINION, ROWS_SLOT(&view->minions, minion), minion->point);
    }
    qsort(field->figures.items, field->figures.count, sizeof(Figure), compare_depths);
    return enemies;
}

static bool has_several_owners(const View *view) {
    int32_t taken = 0;
    for (const Seat *seat = view->seats; seat < view->seats + SEATS_MAX; seat++) {
        taken += seat->status != SEAT_EMPTY;
    }
    return taken > 1;
}

void battlefield_draw_match(Battlefield *field, const Theatre *theatre, DrawList *list) {
    const View *view = theatre_view(theatre);
    Painting painting = {field,
                         theatre,
                         view,
                         list,
                         .crowded = gather_figures(field, theatre) > CROWD_SIZE,
                         .shared = has_several_owners(view),
                         .calm = field->ui->settings.reduced_motion};
    spectacle_draw_beneath(field, theatre, list);
    ARRAY_EACH (figure, &field->figures) {
        PAINTERS[figure->kind](&painting, figure);
    }
    ARRAY_EACH (figure, &field->figures) {
        if (figure->kind == FIGURE_ENEMY) {
            draw_health(&painting, figure);
        } else if (figure->kind == FIGURE_ALLY && painting.shared) {
            draw_owner(&painting, figure);
        }
    }
    spectacle_draw_above(field, theatre, list);
}
