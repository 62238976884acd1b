// The next wave: a row for each kind of enemy, which says as much as there is room for.
#include "client/scenes/match/captions.h"

static const float PORTRAIT_WIDTH = 46;
static const float HEAD_HEIGHT = 22;
static const float NOTE_HEIGHT = 18;
static const float NOTE_SIZE = 14;
static const float ROW_GAP = 7;

typedef enum {
    DETAIL_NAMES,
    DETAIL_TRAITS,
    DETAIL_PROSE, // A kind without traits is described.
} Detail;

// What stands beneath a kind's name, measured from its own top left corner.
typedef struct {
    Traits traits;
    Phrase labels[TRAITS_MAX];
    Rect places[TRAITS_MAX];
    const char *about; // Or NULL.
    float height;
} Notes;

static TextStyle prose_style(void) {
    return (TextStyle){NOTE_SIZE, COLOUR_QUIET, .wrap = true};
}

static Notes notes_of(const MatchScene *match, const Contingent *contingent, Detail detail,
                      float width) {
    const Ui *ui = match->scene.ui;
    const EnemyKind *kind = &match->content->enemies.items[contingent->kind];
    Notes notes = {0};
    if (detail >= DETAIL_TRAITS) {
        notes.traits = enemy_traits(kind, contingent->bosses);
    }
    float x = width;
    for (size_t i = 0; i < notes.traits.count; i++) {
        const Trait *trait = &notes.traits.items[i];
        notes.labels[i] =
            phrase_fill(ui_text(ui, trait->key),
                        (const Argument[]){{"a", .text = trait->figures[0].text}, {0}});
        float length =
            fminf(width, 26 + text_width(ui, bytes_of_text(notes.labels[i].text), NOTE_SIZE));
        if (x + length > width) {
            x = 0;
            notes.height += NOTE_HEIGHT;
        }
        notes.places[i] = (Rect){x, notes.height - NOTE_HEIGHT, length, NOTE_HEIGHT};
        x += length;
    }
    if (detail == DETAIL_PROSE && notes.traits.count == 0) {
        notes.about = pack_text(ui, kind->about);
        notes.height = text_extent(ui, notes.about, width, prose_style()).height + 1;
    }
    return notes;
}

static float row_height(const Notes *notes, Detail detail) {
    return HEAD_HEIGHT + fmaxf(notes->height, detail == DETAIL_NAMES ? 0 : NOTE_HEIGHT) + ROW_GAP;
}

static bool fits(const MatchScene *match, const Outlook *outlook, Detail detail, Rect box) {
    for (size_t i = 0; i < outlook->count; i++) {
        Notes notes = notes_of(match, &outlook->items[i], detail, box.width - PORTRAIT_WIDTH);
        box.height -= row_height(&notes, detail);
    }
    return box.height >= 0;
}

// Takes its row off the top of `room`.
static void paint_contingent(const MatchScene *match, const Contingent *contingent, Detail detail,
                             Rect *room, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const EnemyKind *kind = &match->content->enemies.items[contingent->kind];
    Notes notes = notes_of(match, contingent, detail, room->width - PORTRAIT_WIDTH);
    Rect box = rect_cut_top(room, row_height(&notes, detail));
    Rect picture = rect_inset(rect_cut_left(&box, PORTRAIT_WIDTH), 3, 0);
    picture.x -= 2;
    picture.height = fminf(picture.height - ROW_GAP, PORTRAIT_WIDTH);
    draw_portrait(list, enemy_costume(ui, kind).idle, picture, 60, 0);
    Rect head = rect_cut_top(&box, HEAD_HEIGHT);
    const char *health = TR(ui, "match.enemy_health", {"a", .number = contingent->health});
    draw_text(list, ui, health,
              rect_cut_right(&head, text_width(ui, bytes_of_text(health), 13) + 4),
              (TextStyle){13, COLOUR_BETTER, .align = ANCHOR_RIGHT});
    draw_text(list, ui,
              TR(ui, "match.contingent", {"a", .number = contingent->count},
                 {"b", .text = pack_text(ui, kind->name)}),
              head, (TextStyle){16, COLOUR_WHITE, .align = ANCHOR_LEFT});
    if (notes.about) {
        draw_text(list, ui, notes.about, box, prose_style());
    }
    for (size_t i = 0; i < notes.traits.count; i++) {
        draw_icon_text(list, ui, notes.traits.items[i].icon, notes.labels[i].text,
                       rect_scaled(notes.places[i], (Spot){box.x, box.y}, 1),
                       (TextStyle){NOTE_SIZE, COLOUR_FROST, .align = ANCHOR_LEFT});
    }
}

void outlook_paint(const MatchScene *match, Rect box, DrawList *list) {
    const Ui *ui = match->scene.ui;
    const View *view = hand_view(&match->hand);
    Outlook outlook = outlook_of(view, match->content);
    bool last = view->match.wave >= view_last_wave(view, match->content);
    draw_icon_text(
        list, ui, "skull",
        TR(ui, last ? "match.next_none" : "match.next", {"a", .number = view->match.wave + 1}),
        rect_cut_top(&box, 28), (TextStyle){18, COLOUR_GOLD, .align = ANCHOR_LEFT});
    Detail detail = DETAIL_PROSE;
    while (detail > DETAIL_NAMES && !fits(match, &outlook, detail, box)) {
        detail--;
    }
    for (size_t i = 0; i < outlook.count && box.height >= HEAD_HEIGHT; i++) {
        paint_contingent(match, &outlook.items[i], detail, &box, list);
    }
}
