// Random play.
#include "tests/support/monkey.h"

#include "common/base/text.h"
#include "server/tools/replay_files.h"

Content *frozen_content(const char *text) {
    char *whole = text_format("pack = packs/frozen\n%s\n[play]\nstart\n", text);
    Scenario scenario;
    Errors errors = {0};
    if (!scenario_read_beside(&scenario, (Source){"tests/frozen", bytes_of_text(whole)}, &errors)) {
        errors_print(&errors, stderr);
        abort();
    }
    Content *content = content_retain(scenario.content);
    scenario_deinit(&scenario);
    free(whole);
    return content;
}

Content *mix_content(Mix mix) {
    static const char *const RULES[MIX_COUNT] = {
        [MIX_ORDINARY] = "lives = 200\n",
        [MIX_TIMED] = "lives = 500\nwave_interval = 9.5\nhead_start = 45\nendless = yes\n"
                      "[map]\nally = sniper 2 0\nally = necromancer 1 2\n"
                      "022202220\n111121112\n022121212\n002111240\n022222232\n333333330\n",
        [MIX_FRAGILE] = "lives = 4\nendless = yes\nendless_cycle = 3\n",
    };
    char *text = text_format("map = twin\n"
                             "[waves]\ngoblin gold_goblin ogre golem dragon bosses delay\n"
                             "6 1 0 0 0 0 350\n9 0 3 0 1 0 150\n4 2 2 2 0 1 400\n"
                             "20 0 0 0 0 0 0\n5 0 4 1 3 2 230\n12 3 3 3 3 1 100\n"
                             "[enemy goblin]\nspeed = 1.73\n[enemy ogre]\nspeed = 0.91\n"
                             "[enemy golem]\nspeed = 0.77\n"
                             "[ally fire_wizard]\nreload = 1.3\n[ally ice_wizard]\nreload = 0.7\n"
                             "[ally witch]\nreload = 0.9\n[ally necromancer]\nreload = 2.1\n"
                             "[rules]\ngold = 1500\nhealth_growth = 17.5\nplayer_health = 30\n"
                             "player_gold = 35\npatience = 2\n%s",
                             RULES[mix]);
    Content *content = frozen_content(text);
    free(text);
    return content;
}

static CommandKind random_kind(Random *random, Phase phase) {
    static const CommandKind IN_LOBBY[] = {COMMAND_JOIN, COMMAND_LEAVE, COMMAND_ADD_BOT,
                                           COMMAND_REMOVE_BOT, COMMAND_DIFFICULTY};
    static const CommandKind USUAL[] = {COMMAND_BUILD,   COMMAND_BUILD,   COMMAND_UPGRADE,
                                        COMMAND_UPGRADE, COMMAND_UPGRADE, COMMAND_READY,
                                        COMMAND_READY,   COMMAND_RESUME,  COMMAND_JOIN};
    if (random_chance(random, 40)) {
        return (CommandKind)random_below(random, COMMAND_COUNT);
    }
    return phase == PHASE_LOBBY ? IN_LOBBY[random_below(random, COUNT_OF(IN_LOBBY))]
                                : USUAL[random_below(random, COUNT_OF(USUAL))];
}

static int32_t random_value(Random *random, const World *world, const Command *command) {
    const Content *content = world->content;
    int32_t slot = view_ally_at(&world->view, command->cell);
    if (command->kind == COMMAND_UPGRADE && slot != NO_SLOT) {
        const AllyKind *kind = &content->allies.items[world->view.allies.items[slot].kind];
        return kind->upgrades[random_below(random, UPGRADE_CHOICES_MAX)];
    }
    switch (COMMAND_SHAPES[command->kind].value) {
    case VALUE_NONE:
        return 0;
    case VALUE_FLAG:
        return random_chance(random, command->kind == COMMAND_RESIGN ? 15 : 85);
    case VALUE_DIFFICULTY:
        return random_below(random, (int32_t)content->difficulties.count);
    case VALUE_ALLY:
        // The first is the one that has upgrades.
        return random_chance(random, 20) ? 0 : random_below(random, (int32_t)content->allies.count);
    default:
        return random_below(random, 7) - 1;
    }
}

Order monkey_order(Random *random, const World *world) {
    const Map *map = &world->content->map;
    // A draw a statement: compilers may evaluate an initialiser's parts in any order.
    Order order = {.seat = random_below(random, SEATS_MAX)};
    Command *command = &order.command;
    command->kind = random_kind(random, world->view.match.phase);
    const CommandShape *shape = &COMMAND_SHAPES[command->kind];
    if (shape->has_cell) {
        command->cell = map->sites.items[random_below(random, (int32_t)map->sites.count)];
        command->cell.y -= random_chance(random, 3);
        int32_t slot = view_ally_at(&world->view, command->cell);
        if (slot != NO_SLOT && random_chance(random, 80)) {
            order.seat = world->view.allies.items[slot].owner;
        }
    }
    if (world->view.match.phase == PHASE_LOBBY && !shape->by_server && random_chance(random, 70)) {
        order.seat = world->view.match.host;
    }
    command->other = shape->has_other ? random_below(random, SEATS_MAX + 1) : 0;
    for (int32_t seat = 0; command->kind == COMMAND_REMOVE_BOT && seat < SEATS_MAX; seat++) {
        command->other = world->view.seats[seat].bot ? seat : command->other;
    }
    command->value = random_value(random, world, command);
    if (!shape->by_server) {
        order.number = world_last_command(world, order.seat) + random_chance(random, 97);
    }
    if (command->kind == COMMAND_JOIN) {
        order.name = (Name){{0xC11C, ' ', 'A' + order.seat}};
    }
    return order;
}

bool monkey_wants_order(Random *random, const World *world) {
    return view_speed(&world->view) == 0 ||
           random_chance(random, world->view.match.phase == PHASE_BUILD ? 50 : 8);
}

void monkey_turn(Random *random, Recorder *recorder) {
    if (monkey_wants_order(random, &recorder->world)) {
        Order order = monkey_order(random, &recorder->world);
        recorder_order(recorder, &order);
    } else {
        recorder_step(recorder);
    }
}

void monkey_start(Recorder *recorder, const Content *content, int32_t seed) {
    World world;
    world_init(&world, content, seed);
    recorder_start(recorder, world, &(MatchLabel){.room = "monkeys"});
}

Buffer monkey_journal(const Content *content, int32_t seed, int32_t turns) {
    Random random = {(uint64_t)seed};
    Recorder recorder;
    monkey_start(&recorder, content, seed);
    while (turns-- > 0 && recorder.world.view.match.phase != PHASE_VICTORY) {
        monkey_turn(&random, &recorder);
    }
    recorder_finish(&recorder);
    Buffer journal = recorder.journal;
    recorder.journal = (Buffer){0};
    recorder_deinit(&recorder);
    return journal;
}
