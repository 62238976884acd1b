// When a bot thinks, buys and says that it is ready. What it buys is up to its strategy.
#include "common/bot/bot.h"

#include "common/bot/mind.h"

enum {
    // After this many purchases in a row that its view never showed, it gives up until its gold
    // changes or a wave starts or ends.
    SETBACKS_MAX = 3,
};

const char *const STRATEGY_NAMES[] = {"idle", "novice", "expert", NULL};

static Plan (*const PLANNERS[STRATEGY_COUNT])(Mind *mind, const View *view) = {
    [STRATEGY_NOVICE] = novice_plan,
    [STRATEGY_EXPERT] = expert_plan,
};

// While this stays the same, only more gold is a reason to think again.
typedef struct {
    int32_t wave;
    Phase phase;
    int32_t retries;
} Occasion;

struct Bot {
    Strategy strategy;
    Mind mind;
    Occasion occasion;
    int64_t awaited_gold;
    bool has_ordered; // `order` has yet to be seen in a view.
    Command order;
    int32_t gold_at_order;
    int32_t setbacks;
};

Bot *bot_create(Strategy strategy, const Content *content, int32_t seat, uint64_t seed) {
    Bot *bot = NEW(Bot);
    bot->strategy = strategy;
    // Teammates who are given one seed still differ.
    uint64_t own_seed = random_next(&(Random){seed * SEATS_MAX + (uint64_t)seat});
    bot->mind = (Mind){.content = content, .seat = seat, .seed = own_seed, .random = {~own_seed}};
    survey_init(&bot->mind.survey, &content->map, &bot->mind.random);
    return bot;
}

void bot_destroy(Bot *bot) {
    if (bot) {
        survey_deinit(&bot->mind.survey);
        free(bot);
    }
}

// A teammate's ally on the wanted site is an answer too: the next plan will allow for it.
static bool shows_answer(const View *view, Command order) {
    int32_t slot = view_ally_at(view, order.cell);
    return slot != NO_SLOT &&
           (order.kind == COMMAND_BUILD || view->allies.items[slot].kind == order.value);
}

static void take_stock(Bot *bot, const View *view) {
    if (bot->has_ordered) {
        bot->setbacks = shows_answer(view, bot->order) ? 0 : bot->setbacks + 1;
        bot->has_ordered = false;
    }
    if (view->seats[bot->mind.seat].gold != bot->gold_at_order) {
        bot->setbacks = 0;
    }
    Occasion now = {view->match.wave, view->match.phase, view->match.retries};
    if (now.wave != bot->occasion.wave || now.phase != bot->occasion.phase ||
        now.retries != bot->occasion.retries) {
        // What it was saving for still stands when the wave that it planned for begins.
        bool as_planned = bot->occasion.phase == PHASE_BUILD && now.phase == PHASE_BATTLE;
        bot->awaited_gold = as_planned ? bot->awaited_gold : 0;
        bot->occasion = now;
        bot->setbacks = 0;
    }
}

static bool decide_purchase(Bot *bot, const View *view, Command *command) {
    take_stock(bot, view);
    int32_t gold = view->seats[bot->mind.seat].gold;
    if (gold < bot->awaited_gold || bot->setbacks >= SETBACKS_MAX) {
        return false;
    }
    survey_list_free(&bot->mind.survey, view);
    Plan plan = PLANNERS[bot->strategy](&bot->mind, view);
    if (plan.price > gold) {
        bot->awaited_gold = plan.price;
        return false;
    }
    bot->awaited_gold = 0;
    bot->has_ordered = true;
    bot->gold_at_order = gold;
    *command = bot->order = plan.command;
    return true;
}

bool bot_decide(Bot *bot, const View *view, Command *command) {
    const Seat *seat = &view->seats[bot->mind.seat];
    Phase phase = view->match.phase;
    if (seat->status != SEAT_PRESENT || seat->mode == MODE_ASK || match_is_over(&view->match)) {
        return false;
    }
    if (phase != PHASE_LOBBY && PLANNERS[bot->strategy] && decide_purchase(bot, view, command)) {
        return true;
    }
    if (phase == PHASE_BATTLE || seat->ready) {
        return false;
    }
    *command = (Command){.kind = COMMAND_READY, .value = true};
    return true;
}
