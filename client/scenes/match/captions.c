// Icons with text, prices, portraits and an ally's figures.
#include "client/scenes/match/captions.h"

#include "common/base/text.h"

const char *const STAT_NAMES[STAT_COUNT] = {"damage", "reload", "range"};

int32_t considered_index(const MatchScene *match, const char *name) {
    const Screen *screen = &match->scene.screen;
    const Widget *widget = match->scene.ui->keyboard_in_use ? screen->focused : screen->hovered;
    return widget && text_equal(widget->spec.name, name) ? widget->index : -1;
}

void draw_icon_text(DrawList *list, const Ui *ui, const char *icon, const char *text, Rect box,
                    TextStyle style) {
    float side = roundf(style.size * 1.15F);
    float width = side + 3 + text_width(ui, bytes_of_text(text), style.size) + 1;
    box = rect_align(box, style.align, (Size){fminf(width, box.width), box.height});
    draw_picture(list, ui_sprite(ui, "icon/%s", icon),
                 rect_align(rect_cut_left(&box, side + 3), ANCHOR_LEFT, (Size){side, side}),
                 (Pose){0});
    style.align = ANCHOR_LEFT;
    draw_text(list, ui, text, box, style);
}

void draw_price(DrawList *list, const MatchScene *match, int32_t price, Rect box, TextStyle style) {
    bool too_dear = hand_finds_too_dear(&match->hand, price);
    style.colour = too_dear ? COLOUR_TOO_DEAR : COLOUR_GOLD;
    style.outline = true;
    draw_icon_text(list, match->scene.ui, too_dear ? "lock" : "coin", number_format(price, 0).text,
                   box, style);
}

void draw_key_cap(DrawList *list, const Ui *ui, Action action, Spot corner) {
    const float size = 12;
    KeyName name = ui_key_name(ui, action);
    Rect cap = {corner.x, corner.y, fmaxf(16, text_width(ui, bytes_of_text(name.text), size) + 7),
                17};
    draw_rounded(list, cap, 4, colour_faded(COLOUR_INK, 0.8F));
    draw_text(list, ui, name.text, cap, (TextStyle){size, COLOUR_FOAM, .align = ANCHOR_CENTRE});
}

void draw_portrait(DrawList *list, const Sprite *sprite, Rect box, float height, Colour tint) {
    if (!sprite || sprite->size.height <= 0) {
        return;
    }
    Spot pivot = sprite_pivot(sprite);
    // Frames have a margin, and a weapon may stick out of the box a little.
    float depth = (sprite->size.height - pivot.y) * 0.75F;
    float scale = fminf(box.height / fmaxf(height, pivot.y * 0.95F + depth),
                        box.width / (sprite->size.width * 0.72F));
    Spot foot = {box.x + box.width / 2, box.y + box.height - depth * scale};
    draw_picture(list, sprite,
                 (Rect){foot.x - pivot.x * scale, foot.y - pivot.y * scale,
                        sprite->size.width * scale, sprite->size.height * scale},
                 (Pose){.tint = tint});
}

Phrase stat_text(const Ui *ui, AllyStats stats, Stat stat) {
    int32_t range_centi = stats.range / length_of_centi(1);
    NumberText figures[STAT_COUNT] = {
        [STAT_DAMAGE] = number_format(stats.damage, 0),
        [STAT_RELOAD] =
            number_format((stats.reload_ticks * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND, 2),
        [STAT_RANGE] = number_format(range_centi, 2),
    };
    const char *pattern = stat == STAT_RELOAD ? ui_text(ui, "match.seconds")
                          : stat == STAT_RANGE && range_centi >= RANGE_CENTI_MAX
                              ? ui_text(ui, "match.anywhere")
                              : "{a}";
    return phrase_fill(pattern, (const Argument[]){{"a", .text = figures[stat].text}, {0}});
}

Phrase traits_text(const Ui *ui, const Traits *traits, const char *between) {
    Buffer text = {0};
    for (const Trait *trait = traits->items; trait < traits->items + traits->count; trait++) {
        buffer_printf(&text, "%s%s", text.count > 0 ? between : "",
                      TR(ui, trait->key, {"a", .text = trait->figures[0].text},
                         {"b", .text = trait->figures[1].text}));
    }
    Phrase phrase;
    TEXT_COPY(phrase.text, buffer_text(&text));
    ARRAY_FREE(&text);
    return phrase;
}

void draw_ally_figures(DrawList *list, const Ui *ui, const AllyKind *kind, Auras auras, Rect box) {
    Rect row = rect_cut_top(&box, FIGURES_HEIGHT);
    row.height -= 6;
    draw_rounded(list, row, 6, colour_faded(COLOUR_INK, 0.45F));
    float width = row.width / STAT_COUNT;
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        Rect column = rect_inset(rect_cut_left(&row, width), 2, 2);
        Phrase plain = stat_text(ui, ally_stats(kind, (Auras){0}), stat);
        Phrase helped = stat_text(ui, ally_stats(kind, auras), stat);
        draw_text(list, ui, named_text(ui, "match.", STAT_NAMES[stat]), rect_cut_top(&column, 18),
                  (TextStyle){13, COLOUR_QUIET, .align = ANCHOR_CENTRE});
        bool boosted = !text_equal(plain.text, helped.text);
        draw_icon_text(
            list, ui, boosted ? "upgrade" : STAT_NAMES[stat], helped.text, column,
            (TextStyle){16, boosted ? COLOUR_BETTER : COLOUR_WHITE, .align = ANCHOR_CENTRE});
    }
    Traits traits = ally_traits(kind, NULL);
    draw_text(list, ui, traits_text(ui, &traits, ",  ").text, box,
              (TextStyle){15, COLOUR_FROST, .wrap = true});
}
