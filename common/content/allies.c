// Allies and their trees of upgrades.
#include <stdio.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/content/reading.h"

const char *const TARGETING_NAMES[] = {"first", "last", "strongest", "nearest", NULL};
const char *const ATTACK_NAMES[] = {"single", "splash", "pierce", "sweep", NULL};

enum {
    DAMAGE_MAX = 100000000,
    TIME_MS_MAX = 600 * MS_PER_SECOND,
};

// A section on its way to becoming a kind. Its indices are among the sections.
typedef struct {
    AllyKind kind; // First, so that the keys of a kind fit this too.
    char from[ID_BYTES];
    IniSection *section;
    bool sound; // Neither it nor an ancestor has an error, so its numbers can be compared.
    int32_t parent;
    int32_t child_count;
    int32_t children[UPGRADE_CHOICES_MAX];
} AllySection;

typedef ARRAY(AllySection) AllySections;

static const Key ALLY_KEYS[] = {
    {KEY_TEXT(AllySection, "from", from), .required = true},
    {KEY_NUMBER(AllyKind, "cost", cost, 0, AMOUNT_MAX), .required = true},
    {KEY_TEXT(AllyKind, "name", name)},
    {KEY_TEXT(AllyKind, "about", about)},
    {KEY_TEXT(AllyKind, "sprite", sprite)},
    {KEY_TEXT(AllyKind, "shot", shot)},
    {KEY_NUMBER(AllyKind, "damage", damage, 0, DAMAGE_MAX), .required = true},
    {KEY_NUMBER(AllyKind, "reload", reload_ms, 1, TIME_MS_MAX), .decimals = 3, .required = true},
    {KEY_NUMBER(AllyKind, "range", range_centi, 50, RANGE_CENTI_MAX), .decimals = 2,
     .required = true},
    {KEY_CHOICE(AllyKind, "targeting", targeting, TARGETING_NAMES)},
    {KEY_CHOICE(AllyKind, "attack", attack, ATTACK_NAMES)},
    {KEY_NUMBER(AllyKind, "radius", radius_centi, 0, 2000), .decimals = 2},
    {KEY_NUMBER(AllyKind, "targets", targets, 0, 1000)},
    {KEY_FLAG(AllyKind, "hits_flying", hits_flying)},
    {KEY_PERCENT(AllyKind, "armour_break", armour_break_percent, 0, 100)},
    {KEY_PERCENT(AllyKind, "critical_chance", critical_percent, 0, 100)},
    {KEY_PERCENT(AllyKind, "critical_damage", critical_damage_percent, 100, 10000)},
    {KEY_NUMBER(AllyKind, "burn", burn_damage, 0, DAMAGE_MAX)},
    {KEY_NUMBER(AllyKind, "burn_time", burn_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_PERCENT(AllyKind, "slow", slow_percent, 0, 100)},
    {KEY_NUMBER(AllyKind, "slow_time", slow_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_PERCENT(AllyKind, "weaken", weaken_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "weaken_time", weaken_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_PERCENT(AllyKind, "loot", loot_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "minions", minions, 0, 16)},
    {KEY_NUMBER(AllyKind, "minion_damage", minion_damage, 0, DAMAGE_MAX)},
    {KEY_NUMBER(AllyKind, "minion_time", minion_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_NUMBER(AllyKind, "aura_range", aura_range_centi, 0, RANGE_CENTI_MAX), .decimals = 2},
    {KEY_PERCENT(AllyKind, "aura_damage", aura_damage_percent, 0, 1000)},
    {KEY_PERCENT(AllyKind, "aura_haste", aura_haste_percent, 0, 1000)},
    {KEY_PERCENT(AllyKind, "aura_reach", aura_reach_percent, 0, 100)},
};

typedef struct {
    Key rows[COUNT_OF(ALLY_KEYS)];
} KeyRows;

// An ally has every key but `from`. An upgrade needs only the first two.
static Keys keys_for(bool upgrade, KeyRows *storage) {
    if (!upgrade) {
        return (Keys){ALLY_KEYS + 1, COUNT_OF(ALLY_KEYS) - 1};
    }
    for (size_t i = 0; i < COUNT_OF(ALLY_KEYS); i++) {
        storage->rows[i] = ALLY_KEYS[i];
        storage->rows[i].required = i < 2;
    }
    return KEYS_OF(storage->rows);
}

static bool is_upgrade(const AllySection *ally) {
    return text_equal(ally->section->kind, "upgrade");
}

static bool read_keys(AllySection *ally, Errors *errors) {
    return section_read(keys_for(is_upgrade(ally), &(KeyRows){0}), ally->section, ally, errors);
}

static AllyKind default_ally(const char *id) {
    AllyKind kind = {
        .hits_flying = true, .critical_damage_percent = 200, .parent = NO_KIND, .level = 1};
    TEXT_COPY(kind.id, id);
    TEXT_COPY(kind.name, id);
    snprintf(kind.sprite, sizeof kind.sprite, "%s/1", kind.id);
    return kind;
}

// What an upgrade is before its own keys are read. `choice` is its place among its parent's.
static AllyKind default_upgrade(const char *id, const AllyKind *parent, int32_t choice) {
    AllyKind kind = *parent;
    TEXT_COPY(kind.id, id);
    kind.level++;
    const char *slash = strrchr(parent->sprite, '/');
    int32_t stem = (int32_t)(slash ? (size_t)(slash - parent->sprite) : strlen(parent->sprite));
    snprintf(kind.sprite, sizeof kind.sprite, "%.*s/%c", min32(stem, LABEL_BYTES - 3),
             parent->sprite, parent->upgrade_count > 1 ? 'a' + choice : '0' + kind.level);
    return kind;
}

static bool check_sense(const AllySection *ally, Errors *errors) {
    const AllyKind *kind = &ally->kind;
    bool has_area = kind->attack == ATTACK_SPLASH || kind->attack == ATTACK_PIERCE;
    bool sets_radius = kind->radius_centi > 0 && ini_find(ally->section, "radius");
    const struct {
        const char *key;
        const char *needs;
        bool used;
        bool met;
    } pairs[] = {
        {"attack", "radius", has_area, kind->radius_centi > 0},
        {"radius", "attack = splash or pierce", sets_radius, has_area},
        {"burn", "burn_time", kind->burn_damage > 0, kind->burn_ms > 0},
        {"slow", "slow_time", kind->slow_percent > 0, kind->slow_ms > 0},
        {"weaken", "weaken_time", kind->weaken_percent > 0, kind->weaken_ms > 0},
        {"minions", "minion_damage", kind->minions > 0, kind->minion_damage > 0},
        {"minions", "minion_time", kind->minions > 0, kind->minion_ms > 0},
        {"aura_damage", "aura_range", kind->aura_damage_percent > 0, kind->aura_range_centi > 0},
        {"aura_haste", "aura_range", kind->aura_haste_percent > 0, kind->aura_range_centi > 0},
        {"aura_reach", "aura_range", kind->aura_reach_percent > 0, kind->aura_range_centi > 0},
    };
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i].used && !pairs[i].met) {
            ok = errors_add(errors, section_place(ally->section, pairs[i].key),
                            "this '%s' does nothing without '%s'", pairs[i].key, pairs[i].needs);
        }
    }
    return ok;
}

static bool descends_from(const AllySections *allies, int32_t index, int32_t ancestor) {
    while (index != NO_KIND && index != ancestor) {
        index = allies->items[index].parent;
    }
    return index == ancestor;
}

static void link_upgrade(const ContentReader *reader, AllySections *allies, int32_t index) {
    AllySection *ally = &allies->items[index];
    Place place = section_place(ally->section, "from");
    int32_t found = 0;
    while (found < (int32_t)allies->count &&
           !text_equal(allies->items[found].kind.id, ally->from)) {
        found++;
    }
    if (found == (int32_t)allies->count) {
        if (!reader->kinds_missing && (ally->sound || *ally->from)) {
            errors_add(reader->errors, place, "from: there is no ally or upgrade '%s'", ally->from);
        }
        return;
    }
    AllySection *parent = &allies->items[found];
    if (descends_from(allies, found, index)) {
        errors_add(reader->errors, place, "from: '%s' leads in a circle back to '%s'", ally->from,
                   ally->kind.id);
    } else if (parent->child_count == UPGRADE_CHOICES_MAX) {
        errors_add(reader->errors, place, "from: '%s' already has %d upgrades, which is the most",
                   ally->from, UPGRADE_CHOICES_MAX);
    } else {
        ally->parent = found;
        parent->children[parent->child_count++] = index;
    }
}

// A section whose parent is already a kind.
typedef struct {
    int32_t ally;
    int32_t parent_kind;
    int32_t choice;
} Sprout;

static void add_kind(const ContentReader *reader, AllySections *allies, Sprout sprout) {
    Content *content = reader->content;
    AllySection *ally = &allies->items[sprout.ally];
    AllyKind *kind = &ally->kind;
    int32_t index = (int32_t)content->allies.count;
    if (sprout.parent_kind == NO_KIND) {
        kind->root = index;
    } else {
        AllyKind *parent = &content->allies.items[sprout.parent_kind];
        *kind = default_upgrade(ally->section->name, parent, sprout.choice);
        Errors already_reported = {0};
        read_keys(ally, &already_reported);
        errors_deinit(&already_reported);
        kind->parent = sprout.parent_kind;
        parent->upgrades[sprout.choice] = index;
        ally->sound &= allies->items[ally->parent].sound;
    }
    if (kind->level == UPGRADE_LEVELS_MAX + 1) {
        errors_add(reader->errors, ally->section->place, "an ally has at most %d levels",
                   UPGRADE_LEVELS_MAX);
    }
    ally->sound = ally->sound && check_sense(ally, reader->errors);
    kind->total_cost = amount_add(kind->total_cost, kind->cost);
    kind->upgrade_count = ally->child_count;
    for (int32_t i = 0; i < UPGRADE_CHOICES_MAX; i++) {
        kind->upgrades[i] = NO_KIND;
    }
    ARRAY_PUSH(&content->allies, *kind);
}

// Depth first, so that where in the files an upgrade stands does not change the content.
static void add_tree(const ContentReader *reader, AllySections *allies, int32_t root) {
    ARRAY(Sprout) stack = {0};
    ARRAY_PUSH(&stack, (Sprout){root, NO_KIND, 0});
    while (stack.count > 0) {
        Sprout sprout = stack.items[--stack.count];
        add_kind(reader, allies, sprout);
        const AllySection *ally = &allies->items[sprout.ally];
        int32_t kind = (int32_t)reader->content->allies.count - 1;
        for (int32_t choice = ally->child_count - 1; choice >= 0; choice--) {
            ARRAY_PUSH(&stack, (Sprout){ally->children[choice], kind, choice});
        }
    }
    ARRAY_FREE(&stack);
}

void allies_read(ContentReader *reader, const Sections *sections) {
    AllySections allies = {0};
    ARRAY_EACH (section, sections) {
        AllySection ally = {default_ally((*section)->name), .section = *section, .parent = NO_KIND};
        ally.sound = read_keys(&ally, reader->errors);
        ARRAY_PUSH(&allies, ally);
    }
    ARRAY_EACH (ally, &allies) {
        if (is_upgrade(ally)) {
            link_upgrade(reader, &allies, (int32_t)(ally - allies.items));
        }
    }
    ARRAY_EACH (ally, &allies) {
        if (!is_upgrade(ally)) {
            add_tree(reader, &allies, (int32_t)(ally - allies.items));
        }
    }
    reader->kinds_missing |= reader->content->allies.count < allies.count;
    ARRAY_FREE(&allies);
}

void allies_write(const Content *content, Buffer *out) {
    ARRAY_EACH (kind, &content->allies) {
        bool upgrade = kind->parent != NO_KIND;
        AllySection ally = {.kind = *kind};
        AllySection defaults = {.kind = default_ally(kind->id)};
        if (upgrade) {
            const AllyKind *parent = &content->allies.items[kind->parent];
            bool second = parent->upgrades[0] != kind - content->allies.items;
            defaults.kind = default_upgrade(kind->id, parent, second);
            TEXT_COPY(ally.from, parent->id);
        }
        buffer_printf(out, "[%s %s]\n", upgrade ? "upgrade" : "ally", kind->id);
        keys_write(keys_for(upgrade, &(KeyRows){0}), &ally, &defaults, out);
    }
}
