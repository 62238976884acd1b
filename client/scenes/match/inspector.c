// One ally: its figures and record, its upgrades, its targeting and its sale.
#include "client/scenes/match/captions.h"
#include "common/base/text.h"

static const AllyKind *kind_of(const MatchScene *match, const Ally *ally) {
    return &match->content->allies.items[ally->kind];
}

static int32_t upgrade_at(const MatchScene *match, int32_t index) {
    const Ally *ally = hand_inspected(&match->hand);
    bool offered = ally && index >= 0 && index < kind_of(match, ally)->upgrade_count;
    return offered ? kind_of(match, ally)->upgrades[index] : NO_KIND;
}

int32_t inspector_considered(const MatchScene *match) {
    return upgrade_at(match, considered_index(match, "upgrade"));
}

static void give(Scene *scene, CommandKind kind, int32_t value) {
    Hand *hand = &match_of(scene)->hand;
    hand_give(hand, (Command){kind, value, .cell = hand->marked});
}

void inspector_upgrade(Scene *scene, const Event *event) {
    int32_t index =
        event->kind == EVENT_ACTIVATED ? event->widget->index : event->action == ACTION_UPGRADE_B;
    int32_t upgrade = upgrade_at(match_of(scene), index);
    if (upgrade != NO_KIND) {
        give(scene, COMMAND_UPGRADE, upgrade);
    }
}

void inspector_target(Scene *scene) {
    const Ally *ally = hand_inspected(&match_of(scene)->hand);
    if (ally) {
        give(scene, COMMAND_TARGET, ((int32_t)ally->targeting + 1) % TARGETING_COUNT);
    }
}

void inspector_undo(Scene *scene) {
    give(scene, COMMAND_UNDO, 0);
}

void inspector_sell(Scene *scene) {
    give(scene, COMMAND_SELL, 0);
}

void inspector_close(Scene *scene) {
    hand_set_mode(&match_of(scene)->hand, MODE_IDLE);
}

void inspector_update(MatchScene *match) {
    const Ui *ui = match->scene.ui;
    const Ally *ally = hand_inspected(&match->hand);
    match_widget(match, "inspector")->hidden = !ally;
    if (!ally) {
        return;
    }
    bool own = ally->owner == hand_seat(&match->hand);
    for (int32_t index = 0; index < UPGRADE_CHOICES_MAX; index++) {
        Widget *card = scene_item(&match->scene, "upgrade", index);
        card->hidden = upgrade_at(match, index) == NO_KIND;
        card->disabled = !own;
    }
    match_widget(match, "top_level")->hidden = kind_of(match, ally)->upgrade_count > 0;
    const char *targeting = named_text(ui, "match.target_", TARGETING_NAMES[ally->targeting]);
    widget_set_text(match_widget(match, "target"),
                    TR(ui, "match.target", {"a", .text = targeting}));
    widget_set_text(match_widget(match, "sell"),
                    TR(ui, "match.sell", {"a", .number = ally_sell_value(match->content, ally)}));
    match_widget(match, "target")->disabled = match_widget(match, "sell")->disabled = !own;
    match_widget(match, "undo")->disabled =
        !own || ally->undoable == 0 || hand_view(&match->hand)->match.phase != PHASE_BUILD;
}

void inspector_paint_ally(MatchScene *match, const Widget *area, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const View *view = hand_view(&match->hand);
    const Ally *ally = hand_inspected(&match->hand);
    if (!ally) {
        return;
    }
    const AllyKind *kind = kind_of(match, ally);
    Rect box = area->rect;
    Rect head = rect_cut_top(&box, 76);
    Rect picture = rect_cut_left(&head, 72);
    draw_skin(list, ui_sprite(ui, "skin/inset"), picture, 0);
    draw_portrait(list, ally_costume(ui, kind).idle, rect_inset(picture, 4, 4), 70, 0);
    rect_cut_left(&head, 8);
    Rect name = rect_cut_top(&head, 32);
    rect_cut_right(&name, 34);
    draw_text(list, ui, pack_text(ui, kind->name), name,
              (TextStyle){20, COLOUR_GOLD, .align = ANCHOR_LEFT});
    Rect owner = rect_cut_top(&head, 22);
    draw_picture(list, seat_badge(ui, ally->owner), rect_inset(rect_cut_left(&owner, 22), 2, 2),
                 (Pose){0});
    draw_text(list, ui, seat_text(ui, view, ally->owner).text, owner,
              (TextStyle){15, seat_colour(ally->owner), .align = ANCHOR_LEFT});
    draw_text(list, ui,
              TR(ui, "match.record", {"a", .number = ally->kills}, {"b", .number = ally->damage}),
              head, (TextStyle){14, COLOUR_QUIET, .align = ANCHOR_LEFT});
    rect_cut_top(&box, 8);
    draw_ally_figures(list, ui, kind, view_auras_at(view, match->content, ally->cell), box);
    if (ally_traits(kind, NULL).count == 0) {
        rect_cut_top(&box, FIGURES_HEIGHT);
        draw_text(list, ui, pack_text(ui, kind->about), box,
                  (TextStyle){15, COLOUR_QUIET, .wrap = true});
    }
}

void inspector_paint_upgrade(MatchScene *match, const Widget *area, DrawList *list) {
    const Ui *ui = match->scene.ui;
    int32_t index = upgrade_at(match, area->index);
    if (index == NO_KIND) {
        return;
    }
    const Ally *ally = hand_inspected(&match->hand);
    const AllyKind *before = kind_of(match, ally);
    const AllyKind *after = &match->content->allies.items[index];
    Rect box = area->rect;
    Rect side = rect_cut_left(&box, 66);
    draw_portrait(list, ally_costume(ui, after).idle,
                  rect_cut_top(&side, fminf(84, side.height - 22)), 90, 0);
    side.height = 22;
    draw_price(list, match, after->cost, side, (TextStyle){15, .align = ANCHOR_CENTRE});
    draw_key_cap(list, ui, area->index == 0 ? ACTION_UPGRADE_A : ACTION_UPGRADE_B,
                 (Spot){area->rect.x, area->rect.y});
    rect_cut_left(&box, 8);
    draw_text(list, ui, pack_text(ui, after->name), rect_cut_top(&box, 23),
              (TextStyle){17, COLOUR_GOLD, .align = ANCHOR_LEFT});
    Auras auras = view_auras_at(hand_view(&match->hand), match->content, ally->cell);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        Phrase was = stat_text(ui, ally_stats(before, auras), stat);
        Phrase will_be = stat_text(ui, ally_stats(after, auras), stat);
        if (!text_equal(was.text, will_be.text)) {
            draw_icon_text(
                list, ui, STAT_NAMES[stat],
                TR(ui, "match.becomes", {"a", .text = was.text}, {"b", .text = will_be.text}),
                rect_cut_top(&box, 20), (TextStyle){15, COLOUR_BETTER, .align = ANCHOR_LEFT});
        }
    }
    Traits traits = ally_traits(after, before);
    Phrase gains = traits_text(ui, &traits, "\n");
    TextStyle style = {14, COLOUR_FROST, .wrap = true};
    draw_text(list, ui, gains.text, box, style);
    rect_cut_top(&box,
                 3 + (traits.count > 0 ? text_extent(ui, gains.text, box.width, style).height : 0));
    const char *about = pack_text(ui, after->about);
    style.colour = COLOUR_QUIET;
    if (!text_equal(after->about, before->about) &&
        text_extent(ui, about, box.width, style).height <= box.height) {
        draw_text(list, ui, about, box, style);
    }
}
