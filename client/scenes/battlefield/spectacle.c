// The theatre's sights: projectiles, impacts, deaths and coins.
#include "client/scenes/battlefield/figures.h"

enum {
    // A smaller bounty is only a coin: a figure on each would bury the battle.
    BOUNTY_WORTH_TELLING = 20
};

static const double FADE_S = 0.3;

typedef struct {
    const Battlefield *field;
    const Sight *sight;
    double age_s;
    float progress; // From 0 to 1.
    Colour fade;    // 0 until its last moments.
    DrawList *list;
} Moment;

static Spot attacker_of(const Moment *m) {
    Spot foot = battlefield_foot(m->field, m->sight->from);
    return (Spot){foot.x, foot.y - body_height(m->field, false)};
}

static Spot target_of(const Moment *m) {
    Spot foot = enemy_foot(m->field, m->sight->at, m->sight->slot);
    return (Spot){foot.x, foot.y - body_height(m->field, m->sight->flying)};
}

static float degrees_of(float dx, float dy) {
    return atan2f(dy, dx) * 180 / (float)M_PI;
}

static void draw_effect(const Moment *m, const char *name, Spot at, Pose pose) {
    const Sprite *sprite = ui_sprite(m->field->ui, "%s", name);
    pose.seconds = m->age_s;
    if (sprite && (sprite->loop || m->age_s < sprite_seconds(sprite))) {
        draw_sprite(m->list, sprite, at, pose);
    }
}

static void draw_rising_text(const Moment *m, const char *text, Colour colour) {
    const Battlefield *field = m->field;
    Spot at = target_of(m);
    float rise = field->ui->settings.reduced_motion ? 0.7F : 0.5F + m->progress / 2;
    float size = roundf(fmaxf(13, field->cell * 0.36F));
    Bytes bytes = bytes_of_text(text);
    at.x -= text_width(field->ui, bytes, size) / 2;
    at.y -= field->cell * rise;
    draw_text_line(m->list, bytes, at, size, colour_faded(colour, fminf(1, 4 - 4 * m->progress)),
                   true);
}

static void draw_amount(const Moment *m, char sign, Colour colour) {
    char text[16];
    snprintf(text, sizeof text, "%c%d", sign, m->sight->amount);
    draw_rising_text(m, text, colour);
}

static void draw_projectile(const Moment *m) {
    const Shot *shot = shot_of(&m->field->content->allies.items[m->sight->unit]);
    Spot from = attacker_of(m);
    Spot to = target_of(m);
    float dx = to.x - from.x;
    float dy = to.y - from.y;
    float lift = 4 * shot->arc * hypotf(dx, dy);
    // It starts at the weapon, not within the ally.
    float t = 0.15F + 0.85F * m->progress;
    draw_effect(m, shot->projectile, (Spot){from.x + dx * t, from.y + dy * t - lift * t * (1 - t)},
                (Pose){.degrees = degrees_of(dx, dy - lift * (1 - 2 * t))});
}

// The art of an area fills a frame that is two cells wide.
static Pose area_pose(int32_t radius_centi) {
    return (Pose){.scale = clampf((float)radius_centi / PERCENT, 0.5F, 2.5F)};
}

static void draw_impact(const Moment *m) {
    const Sight *sight = m->sight;
    const AllyKind *kind = &m->field->content->allies.items[sight->unit];
    const Shot *shot = shot_of(kind);
    Spot from = attacker_of(m);
    Spot at = target_of(m);
    switch (shot->place) {
    case IMPACT_ON_BODY:
        draw_effect(m, shot->impact, at, (Pose){.mirrored = sight->leftwards && !shot->projectile});
        break;
    case IMPACT_AT_FEET:
        draw_effect(m, shot->impact,
                    sight->flying ? at : enemy_foot(m->field, sight->at, sight->slot), (Pose){0});
        break;
    case IMPACT_AREA:
        draw_effect(m, shot->impact, at, area_pose(kind->radius_centi));
        break;
    case IMPACT_AROUND:
        draw_effect(m, shot->impact, from, area_pose(kind->range_centi));
        break;
    case IMPACT_POINTING:
        draw_effect(m, shot->impact, (Spot){(from.x + 2 * at.x) / 3, (from.y + 2 * at.y) / 3},
                    (Pose){.degrees = degrees_of(at.x - from.x, at.y - from.y)});
        break;
    }
}

static void draw_critical(const Moment *m) {
    draw_rising_text(m, ui_text(m->field->ui, "match.critical"), COLOUR_WHITE);
}

static void draw_departing(const Moment *m, const Sprite *sprite) {
    const Sight *sight = m->sight;
    draw_enemy_sprite(m->field, sprite, enemy_foot(m->field, sight->at, sight->slot), sight->boss,
                      (Pose){fmax(0, m->age_s), sight->leftwards, .tint = m->fade}, m->list);
}

static void draw_death(const Moment *m) {
    draw_departing(m, m->field->wardrobe.enemies[m->sight->unit].death);
}

static void draw_leak(const Moment *m) {
    draw_departing(m, m->field->wardrobe.enemies[m->sight->unit].attack);
    draw_amount(m, '-', 0xff6a5affU);
}

static void draw_coin(const Moment *m) {
    draw_effect(m, "effect/coin", target_of(m), (Pose){0});
    if (m->sight->amount >= BOUNTY_WORTH_TELLING) {
        draw_amount(m, '+', COLOUR_GOLD);
    }
}

static void draw_dust(const Moment *m) {
    draw_effect(m, "effect/dust", battlefield_foot(m->field, m->sight->at), (Pose){0});
}

static void draw_upgrade(const Moment *m) {
    draw_effect(m, "effect/upgrade", battlefield_foot(m->field, m->sight->at), (Pose){0});
}

static const struct {
    void (*draw)(const Moment *m);
    bool beneath; // These also show while they wait to start.
    bool flashes; // Left out under reduced motion.
} SIGHTS[SIGHT_KIND_COUNT] = {
    [SIGHT_PROJECTILE] = {draw_projectile, false, false},
    [SIGHT_IMPACT] = {draw_impact, false, true},
    [SIGHT_CRITICAL] = {draw_critical, false, false},
    [SIGHT_DEATH] = {draw_death, true, false},
    [SIGHT_LEAK] = {draw_leak, false, false},
    [SIGHT_COIN] = {draw_coin, false, true},
    [SIGHT_DUST] = {draw_dust, false, true},
    [SIGHT_UPGRADE] = {draw_upgrade, false, true},
};

static void draw_sights(const Battlefield *field, const Theatre *theatre, bool beneath,
                        DrawList *list) {
    ARRAY_EACH (sight, &theatre->sights) {
        double age_s = theatre->now_s - sight->start_s;
        double left_s = sight->end_s - theatre->now_s;
        bool shown = SIGHTS[sight->kind].beneath == beneath && (beneath || age_s >= 0) &&
                     left_s > 0 &&
                     !(SIGHTS[sight->kind].flashes && field->ui->settings.reduced_motion);
        if (shown) {
            Colour fade =
                left_s < FADE_S ? colour_faded(COLOUR_WHITE, (float)(left_s / FADE_S)) : 0;
            SIGHTS[sight->kind].draw(
                &(Moment){field, sight, age_s, (float)(age_s / (age_s + left_s)), fade, list});
        }
    }
}

void spectacle_draw_beneath(const Battlefield *field, const Theatre *theatre, DrawList *list) {
    draw_sights(field, theatre, true, list);
}

void spectacle_draw_above(const Battlefield *field, const Theatre *theatre, DrawList *list) {
    draw_sights(field, theatre, false, list);
}
