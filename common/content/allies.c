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

// A section on its way to becoming a kind. Its indices are among the drafts.
typedef struct {
    AllyKind kind; // First, so that the keys of a kind fit a draft too.
    char from[ID_BYTES];
    IniSection *section;
    bool sound; // Neither it nor an ancestor has an error, so its numbers can be compared.
    int32_t parent;
    int32_t child_count;
    int32_t children[UPGRADE_CHOICES_MAX];
} AllyDraft;

typedef ARRAY(AllyDraft) AllyDrafts;

static const Key ALLY_KEYS[] = {
    {KEY_TEXT(AllyDraft, "from", from), .required = true},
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
    {KEY_NUMBER(AllyKind, "armour_break", armour_break_percent, 0, 100)},
    {KEY_NUMBER(AllyKind, "critical_chance", critical_percent, 0, 100)},
    {KEY_NUMBER(AllyKind, "critical_damage", critical_damage_percent, 100, 10000)},
    {KEY_NUMBER(AllyKind, "burn", burn_damage, 0, DAMAGE_MAX)},
    {KEY_NUMBER(AllyKind, "burn_time", burn_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_NUMBER(AllyKind, "slow", slow_percent, 0, 100)},
    {KEY_NUMBER(AllyKind, "slow_time", slow_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_NUMBER(AllyKind, "weaken", weaken_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "weaken_time", weaken_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_NUMBER(AllyKind, "loot", loot_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "minions", minions, 0, 16)},
    {KEY_NUMBER(AllyKind, "minion_damage", minion_damage, 0, DAMAGE_MAX)},
    {KEY_NUMBER(AllyKind, "minion_time", minion_ms, 0, TIME_MS_MAX), .decimals = 3},
    {KEY_NUMBER(AllyKind, "aura_range", aura_range_centi, 0, RANGE_CENTI_MAX), .decimals = 2},
    {KEY_NUMBER(AllyKind, "aura_damage", aura_damage_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "aura_haste", aura_haste_percent, 0, 1000)},
    {KEY_NUMBER(AllyKind, "aura_reach", aura_reach_percent, 0, 100)},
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

static bool is_upgrade(const AllyDraft *draft) {
    return text_equal(draft->section->kind, "upgrade");
}

static bool read_keys(AllyDraft *draft, Errors *errors) {
    return section_read(keys_for(is_upgrade(draft), &(KeyRows){0}), draft->section, draft, errors);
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

static bool check_sense(const AllyDraft *draft, Errors *errors) {
    const AllyKind *kind = &draft->kind;
    bool has_area = kind->attack == ATTACK_SPLASH || kind->attack == ATTACK_PIERCE;
    bool sets_radius = kind->radius_centi > 0 && ini_find(draft->section, "radius");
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
            ok = errors_add(errors, section_place(draft->section, pairs[i].key),
                            "this '%s' does nothing without '%s'", pairs[i].key, pairs[i].needs);
        }
    }
    return ok;
}

static bool descends_from(const AllyDrafts *drafts, int32_t index, int32_t ancestor) {
    while (index != NO_KIND && index != ancestor) {
        index = drafts->items[index].parent;
    }
    return index == ancestor;
}

static void link_upgrade(const ContentReader *reader, AllyDrafts *drafts, int32_t index) {
    AllyDraft *draft = &drafts->items[index];
    Place place = section_place(draft->section, "from");
    int32_t found = 0;
    while (found < (int32_t)drafts->count &&
           !text_equal(drafts->items[found].kind.id, draft->from)) {
        found++;
    }
    if (found == (int32_t)drafts->count) {
        if (!reader->kinds_missing && (draft->sound || *draft->from)) {
            errors_add(reader->errors, place, "from: there is no ally or upgrade '%s'",
                       draft->from);
        }
        return;
    }
    AllyDraft *parent = &drafts->items[found];
    if (descends_from(drafts, found, index)) {
        errors_add(reader->errors, place, "from: '%s' leads in a circle back to '%s'", draft->from,
                   draft->kind.id);
    } else if (parent->child_count == UPGRADE_CHOICES_MAX) {
        errors_add(reader->errors, place, "from: '%s' already has %d upgrades, which is the most",
                   draft->from, UPGRADE_CHOICES_MAX);
    } else {
        draft->parent = found;
        parent->children[parent->child_count++] = index;
    }
}

// A draft whose parent is already a kind.
typedef struct {
    int32_t draft;
    int32_t parent_kind;
    int32_t choice;
} Descendant;

static void add_kind(const ContentReader *reader, AllyDrafts *drafts, Descendant step) {
    Content *content = reader->content;
    AllyDraft *draft = &drafts->items[step.draft];
    AllyKind *kind = &draft->kind;
    int32_t index = (int32_t)content->allies.count;
    if (step.parent_kind == NO_KIND) {
        kind->root = index;
    } else {
        AllyKind *parent = &content->allies.items[step.parent_kind];
        *kind = default_upgrade(draft->section->name, parent, step.choice);
        Errors already_reported = {0};
        read_keys(draft, &already_reported);
        errors_deinit(&already_reported);
        kind->parent = step.parent_kind;
        parent->upgrades[step.choice] = index;
        draft->sound &= drafts->items[draft->parent].sound;
    }
    if (kind->level == UPGRADE_LEVELS_MAX + 1) {
        errors_add(reader->errors, draft->section->place, "an ally has at most %d levels",
                   UPGRADE_LEVELS_MAX);
    }
    draft->sound = draft->sound && check_sense(draft, reader->errors);
    kind->total_cost = amount_add(kind->total_cost, kind->cost);
    kind->upgrade_count = draft->child_count;
    for (int32_t i = 0; i < UPGRADE_CHOICES_MAX; i++) {
        kind->upgrades[i] = NO_KIND;
    }
    ARRAY_PUSH(&content->allies, *kind);
}

// Depth first, so that where in the files an upgrade stands does not change the content.
static void add_tree(const ContentReader *reader, AllyDrafts *drafts, int32_t root) {
    ARRAY(Descendant) stack = {0};
    ARRAY_PUSH(&stack, (Descendant){root, NO_KIND, 0});
    while (stack.count > 0) {
        Descendant step = stack.items[--stack.count];
        add_kind(reader, drafts, step);
        const AllyDraft *draft = &drafts->items[step.draft];
        int32_t kind = (int32_t)reader->content->allies.count - 1;
        for (int32_t choice = draft->child_count - 1; choice >= 0; choice--) {
            ARRAY_PUSH(&stack, (Descendant){draft->children[choice], kind, choice});
        }
    }
    ARRAY_FREE(&stack);
}

void allies_read(ContentReader *reader, const Sections *sections) {
    AllyDrafts drafts = {0};
    ARRAY_EACH (section, sections) {
        AllyDraft draft = {default_ally((*section)->name), .section = *section, .parent = NO_KIND};
        draft.sound = read_keys(&draft, reader->errors);
        ARRAY_PUSH(&drafts, draft);
    }
    ARRAY_EACH (draft, &drafts) {
        if (is_upgrade(draft)) {
            link_upgrade(reader, &drafts, (int32_t)(draft - drafts.items));
        }
    }
    ARRAY_EACH (draft, &drafts) {
        if (!is_upgrade(draft)) {
            add_tree(reader, &drafts, (int32_t)(draft - drafts.items));
        }
    }
    reader->kinds_missing |= reader->content->allies.count < drafts.count;
    ARRAY_FREE(&drafts);
}

void allies_write(const Content *content, Buffer *out) {
    ARRAY_EACH (kind, &content->allies) {
        bool upgrade = kind->parent != NO_KIND;
        AllyDraft draft = {.kind = *kind};
        AllyDraft defaults = {.kind = default_ally(kind->id)};
        if (upgrade) {
            const AllyKind *parent = &content->allies.items[kind->parent];
            bool second = parent->upgrades[0] != kind - content->allies.items;
            defaults.kind = default_upgrade(kind->id, parent, second);
            TEXT_COPY(draft.from, parent->id);
        }
        buffer_printf(out, "[%s %s]\n", upgrade ? "upgrade" : "ally", kind->id);
        keys_write(keys_for(upgrade, &(KeyRows){0}), &draft, &defaults, out);
    }
}
