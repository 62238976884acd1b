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

void shop_turn_page(Scene *scene, const Event *event) {
    (void)event;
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
    bool too_dear =
        hand_seat(&match->hand) != NO_SEAT && hand_own_seat(&match->hand)->gold < kind->cost;
    Rect box = area->rect;
    draw_portrait(list, ally_costume(ui, kind).idle, rect_cut_top(&box, box.height - 20), 62,
                  too_dear ? 0x80808cffU : 0);
    draw_price(list, match, kind->cost, box, (TextStyle){15, .align = ANCHOR_CENTRE});
    draw_key_cap(list, ui, (Action)(ACTION_ALLY_1 + area->index),
                 (Spot){area->rect.x, area->rect.y});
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
    rect_cut_top(&box, 8);
    Cell cell = hand->marking ? hand->marked : hand_cell(hand);
    Auras auras = hand->marking || hand->pointing
                      ? view_auras_at(hand_view(hand), match->content, cell)
                      : (Auras){0};
    draw_ally_figures(list, ui, kind, auras, box);
}

static void paint_contingent(const MatchScene *match, const Contingent *contingent, Rect box,
                             DrawList *list) {
    const Ui *ui = match->scene.ui;
    const EnemyKind *kind = &match->content->enemies.items[contingent->kind];
    Rect picture = rect_cut_left(&box, 54);
    draw_portrait(list, enemy_costume(ui, kind).idle, picture, 60, 0);
    rect_cut_left(&box, 4);
    Rect head = rect_cut_top(&box, box.height * 0.52F);
    draw_icon_text(list, ui, "heart", number_format(contingent->health, 0).text,
                   rect_cut_right(&head, 62), (TextStyle){13, COLOUR_QUIET, .align = ANCHOR_RIGHT});
    draw_text(list, ui,
              TR(ui, "match.contingent", {"a", .number = contingent->count},
                 {"b", .text = pack_text(ui, kind->name)}),
              head, (TextStyle){16, COLOUR_WHITE, .align = ANCHOR_LEFT});
    Traits traits = enemy_traits(kind, contingent->bosses);
    if (traits.count == 0) {
        draw_text(list, ui, pack_text(ui, kind->about), box,
                  (TextStyle){13, COLOUR_QUIET, .align = ANCHOR_LEFT});
    }
    for (size_t i = 0; i < traits.count; i++) {
        const Trait *trait = &traits.items[i];
        // With no room for every name, the later ones are an icon and a figure.
        Phrase label = phrase_fill(i == 0                    ? ui_text(ui, trait->key)
                                   : *trait->figures[0].text ? "{a}%"
                                                             : "",
                                   (const Argument[]){{"a", .text = trait->figures[0].text}, {0}});
        float width = fminf(box.width, 26 + text_width(ui, bytes_of_text(label.text), 13));
        draw_icon_text(list, ui, trait->icon, label.text, rect_cut_left(&box, width),
                       (TextStyle){13, COLOUR_FROST, .align = ANCHOR_LEFT});
    }
}

static void paint_outlook(const MatchScene *match, Rect box, DrawList *list) {
    const float row_most = 54;
    const float row_least = 30;
    const Ui *ui = match->scene.ui;
    const View *view = hand_view(&match->hand);
    Outlook outlook = outlook_of(view, match->content);
    bool last = view->match.wave >= view_last_wave(view, match->content);
    draw_icon_text(
        list, ui, "skull",
        TR(ui, last ? "match.next_none" : "match.next", {"a", .number = view->match.wave + 1}),
        rect_cut_top(&box, 28), (TextStyle){18, COLOUR_GOLD, .align = ANCHOR_LEFT});
    float height = floorf(
        clampf(box.height / (float)(outlook.count + (outlook.count == 0)), row_least, row_most));
    for (size_t i = 0; i < outlook.count && box.height >= height; i++) {
        paint_contingent(match, &outlook.items[i],
                         rect_inset(rect_cut_top(&box, height), 0, height / 14), list);
    }
}

void shop_paint_details(MatchScene *match, const Widget *area, DrawList *list) {
    int32_t kind = shop_considered(match);
    kind = kind == NO_KIND ? match->hand.ghost : kind;
    Rect box = rect_inset(area->rect, 10, 8);
    if (kind == NO_KIND) {
        paint_outlook(match, box, list);
    } else {
        paint_offer(match, kind, box, list);
    }
}
