// The shop's cards and, beneath them, the ally that is being considered or else the next wave.
#include "client/scenes/match/captions.h"

static int32_t kind_on(const MatchScene *match, int32_t card) {
    return card < 0 ? NO_KIND : shop_kind(match->content, match->shop_page * SHOP_CARDS + card);
}

int32_t shop_considered(const MatchScene *match) {
    return kind_on(match, considered_index(match, "card"));
}

void shop_choose(MatchScene *match, int32_t card) {
    Hand *hand = &match->hand;
    int32_t kind = kind_on(match, card);
    if (kind == NO_KIND) {
        return;
    }
    if (kind == hand->ghost) {
        hand_set_mode(hand, MODE_IDLE);
    } else {
        hand_choose(hand, kind);
    }
    if (hand->mode != MODE_SELECT) {
        screen_focus(&match->scene.screen, NULL);
        hand->pointing |= match->scene.ui->keyboard_in_use;
    }
}

void shop_click(Scene *scene, const Event *event) {
    shop_choose(match_of(scene), event->widget->index);
}

void shop_turn_page(Scene *scene) {
    MatchScene *match = match_of(scene);
    match->shop_page++;
    match->shop_page = kind_on(match, 0) == NO_KIND ? 0 : match->shop_page;
}

void shop_update(MatchScene *match) {
    const Hand *hand = &match->hand;
    bool for_site = hand->mode == MODE_SELECT && hand->marking;
    match_widget(match, "shop")->hidden = hand_inspected(hand) != NULL;
    match_widget(match, "more")->hidden = shop_size(match->content) <= SHOP_CARDS;
    match_widget(match, "remove")->hidden = hand_seat(hand) == NO_SEAT;
    widget_set_text(match_widget(match, "shop_title"),
                    for_site ? ui_text(match->scene.ui, "match.shop_here") : NULL);
    for (int32_t index = 0; index < SHOP_CARDS; index++) {
        Widget *card = scene_item(&match->scene, "card", index);
        card->hidden = kind_on(match, index) == NO_KIND;
        card->selected = kind_on(match, index) == hand->ghost;
    }
}

void shop_paint_card(MatchScene *match, const Widget *area, DrawList *list) {
    const Ui *ui = match->scene.ui;
    int32_t index = kind_on(match, area->index);
    if (index == NO_KIND) {
        return;
    }
    const AllyKind *kind = &match->content->allies.items[index];
    bool too_dear = hand_finds_too_dear(&match->hand, kind->cost);
    Rect box = area->rect;
    draw_portrait(list, ally_costume(ui, kind).idle, rect_cut_top(&box, box.height - 20), 62,
                  too_dear ? 0x80808cffU : 0);
    draw_price(list, match, kind->cost, box, (TextStyle){15, .align = ANCHOR_CENTRE});
    draw_key_cap(list, ui, (Action)(ACTION_ALLY_1 + area->index),
                 (Spot){area->rect.x, area->rect.y});
    if (kind->hits_flying) {
        Rect badge = rect_align(area->rect, ANCHOR_TOP_RIGHT, (Size){17, 17});
        draw_rounded(list, badge, 4, colour_faded(COLOUR_INK, 0.8F));
        draw_picture(list, ui_sprite(ui, "icon/flight"), badge, (Pose){0});
    }
}

static void paint_offer(const MatchScene *match, int32_t index, Rect box, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const Hand *hand = &match->hand;
    const AllyKind *kind = &match->content->allies.items[index];
    Rect head = rect_cut_top(&box, 28);
    draw_price(list, match, kind->cost, rect_cut_right(&head, 66),
               (TextStyle){17, .align = ANCHOR_RIGHT});
    draw_text(list, ui, pack_text(ui, kind->name), head,
              (TextStyle){20, COLOUR_GOLD, .align = ANCHOR_LEFT});
    TextStyle prose = {16, .wrap = true};
    const char *about = pack_text(ui, kind->about);
    float height = fminf(box.height / 3, text_extent(ui, about, box.width, prose).height + 1);
    draw_text(list, ui, about, rect_cut_top(&box, height), prose);
    if (kind->hits_flying) {
        draw_icon_text(list, ui, "flight", ui_text(ui, "match.trait_air"), rect_cut_top(&box, 22),
                       (TextStyle){15, COLOUR_FROST, .align = ANCHOR_LEFT});
    }
    rect_cut_top(&box, 8);
    Cell cell = hand->marking ? hand->marked : hand_cell(hand);
    Auras auras = hand->marking || hand->pointing
                      ? view_auras_at(hand_view(hand), match->content, cell)
                      : (Auras){0};
    draw_ally_figures(list, ui, kind, auras, box);
}

void shop_paint_details(MatchScene *match, const Widget *area, DrawList *list) {
    int32_t kind = shop_considered(match);
    kind = kind == NO_KIND ? match->hand.ghost : kind;
    Rect box = rect_inset(area->rect, 10, 8);
    const Widget *guide = match_widget(match, "guide");
    box.height -= guide->hidden ? 0 : guide->rect.height;
    if (kind == NO_KIND) {
        outlook_paint(match, box, list);
    } else {
        paint_offer(match, kind, box, list);
    }
}
