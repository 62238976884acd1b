// The INI files of a pack: which sections there are, and the rules, difficulties and enemies.
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/content/reading.h"
#include "common/content/wave_header.h"

enum {
    HOUR_MS = 3600 * MS_PER_SECOND
};

static const Key RULES_KEYS[] = {
    {KEY_NUMBER(Rules, "lives", lives, 1, AMOUNT_MAX), .required = true},
    {KEY_NUMBER(Rules, "gold", gold, 0, AMOUNT_MAX), .required = true},
    {KEY_PERCENT(Rules, "sell_refund", sell_percent, 0, 100)},
    {KEY_NUMBER(Rules, "wave_reward", wave_reward, 0, 1000000)},
    {KEY_NUMBER(Rules, "wave_reward_step", wave_reward_step, 0, 10000)},
    {KEY_PERCENT(Rules, "early_bonus", early_bonus_percent, 0, 1000)},
    {KEY_PERCENT(Rules, "health_growth", health_growth_centi, 0, 10000), .decimals = 2},
    {KEY_PERCENT(Rules, "player_health", player_health_percent, 0, 1000)},
    {KEY_PERCENT(Rules, "player_gold", player_gold_percent, 0, 1000)},
    {KEY_PERCENT(Rules, "boss_health", boss_health_percent, 1, 100000)},
    {KEY_PERCENT(Rules, "boss_speed", boss_speed_percent, 1, 100)},
    {KEY_PERCENT(Rules, "boss_bounty", boss_bounty_percent, 0, 100000)},
    {KEY_PERCENT(Rules, "boss_lives", boss_lives_percent, 0, 100000)},
    {KEY_NUMBER(Rules, "patience", patience_ms, MS_PER_SECOND, HOUR_MS), .decimals = 3},
    {KEY_NUMBER(Rules, "auto_start_delay", auto_start_ms, 0, HOUR_MS), .decimals = 3},
    {KEY_NUMBER(Rules, "wave_interval", wave_interval_ms, 0, HOUR_MS), .decimals = 3},
    {KEY_NUMBER(Rules, "head_start", head_start_ticks, 0, 18000)},
    {KEY_FLAG(Rules, "endless", endless)},
    {KEY_NUMBER(Rules, "endless_cycle", endless_cycle, 1, WAVES_MAX)},
};

static const Rules DEFAULT_RULES = {
    .boss_health_percent = PERCENT,
    .boss_speed_percent = PERCENT,
    .boss_bounty_percent = PERCENT,
    .boss_lives_percent = PERCENT,
    .patience_ms = 60 * MS_PER_SECOND,
    .endless_cycle = 10,
};

static const Key DIFFICULTY_KEYS[] = {
    {KEY_TEXT(Difficulty, "name", name)},
    {KEY_PERCENT(Difficulty, "health", health_percent, 1, 10000)},
    {KEY_PERCENT(Difficulty, "gold", gold_percent, 1, 10000)},
    {KEY_PERCENT(Difficulty, "lives", lives_percent, 1, 10000)},
};

static const Key ENEMY_KEYS[] = {
    {KEY_TEXT(EnemyKind, "name", name)},
    {KEY_TEXT(EnemyKind, "about", about)},
    {KEY_TEXT(EnemyKind, "sprite", sprite)},
    {KEY_NUMBER(EnemyKind, "health", health, 1, AMOUNT_MAX), .required = true},
    {KEY_NUMBER(EnemyKind, "speed", speed_centi, 1, 3000), .decimals = 2, .required = true},
    {KEY_NUMBER(EnemyKind, "bounty", bounty, 0, 1000000)},
    {KEY_NUMBER(EnemyKind, "lives", lives, 0, 1000000)},
    {KEY_PERCENT(EnemyKind, "armour", armour_percent, 0, 100)},
    {KEY_PERCENT(EnemyKind, "slow_resistance", slow_resist_percent, 0, 100)},
    {KEY_FLAG(EnemyKind, "flying", flying)},
};

static Difficulty default_difficulty(const char *id) {
    Difficulty difficulty = {
        .health_percent = PERCENT, .gold_percent = PERCENT, .lives_percent = PERCENT};
    TEXT_COPY(difficulty.id, id);
    TEXT_COPY(difficulty.name, id);
    return difficulty;
}

static EnemyKind default_enemy(const char *id) {
    EnemyKind enemy = {.lives = 1};
    TEXT_COPY(enemy.id, id);
    TEXT_COPY(enemy.name, id);
    TEXT_COPY(enemy.sprite, id);
    return enemy;
}

// Within a group, ids are distinct.
typedef enum {
    GROUP_RULES,
    GROUP_DIFFICULTIES,
    GROUP_ENEMIES,
    GROUP_ALLIES,
    GROUP_COUNT,
} Group;

static const struct {
    const char *kind;
    const char *other_kind;
    const char *plural;
    size_t most;
} GROUPS[GROUP_COUNT] = {
    [GROUP_RULES] = {"rules", "rules", "[rules] sections", 1},
    [GROUP_DIFFICULTIES] = {"difficulty", "difficulty", "difficulties", DIFFICULTIES_MAX},
    [GROUP_ENEMIES] = {"enemy", "enemy", "enemies", ENEMY_KINDS_MAX},
    [GROUP_ALLIES] = {"ally", "upgrade", "allies and upgrades", ALLY_KINDS_MAX},
};

static Group group_of(const IniSection *section) {
    Group group = 0;
    while (group < GROUP_COUNT && !text_equal(section->kind, GROUPS[group].kind) &&
           !text_equal(section->kind, GROUPS[group].other_kind)) {
        group++;
    }
    return group;
}

static bool check_heading(const IniSection *section, Group group, Errors *errors) {
    const char *id = section->name;
    if (group == GROUP_COUNT && *section->kind == '\0') {
        return errors_add(errors, section->place, "a heading such as [rules] must come first");
    }
    if (group == GROUP_COUNT) {
        return errors_add(errors, section->place,
                          "unknown section '%s': use rules, difficulty, enemy, ally or upgrade",
                          section->kind);
    }
    if (group == GROUP_RULES) {
        return *id == '\0' || errors_add(errors, section->place, "[rules] takes no id");
    }
    size_t length = strspn(id, ID_LETTERS);
    if (*id < 'a' || id[length] != '\0' || length >= ID_BYTES) {
        return errors_add(errors, section->place,
                          "[%s ID] needs an id: a letter, then up to %d of a to z, digits and '_'",
                          section->kind, ID_BYTES - 2);
    }
    return group != GROUP_ENEMIES || !wave_header_reserves(id) ||
           errors_add(errors, section->place, "'%s' is the name of a column of waves", id);
}

static void add_to_group(ContentReader *reader, Sections *groups, IniSection *section,
                         bool overrides) {
    Group group = group_of(section);
    if (!check_heading(section, group, reader->errors)) {
        reader->kinds_missing = true;
        return;
    }
    ARRAY_EACH (earlier, &groups[group]) {
        if (text_equal((*earlier)->name, section->name)) {
            if (overrides && (*earlier)->place.file != section->place.file) {
                ini_overlay(*earlier, section);
                return;
            }
            errors_add(reader->errors, section->place, "'%s' is already defined at %s:%d",
                       group == GROUP_RULES ? "[rules]" : section->name, (*earlier)->place.file,
                       (*earlier)->place.line);
            return;
        }
    }
    if (groups[group].count == GROUPS[group].most) {
        reader->kinds_missing = true;
        errors_add(reader->errors, section->place, "a pack has at most %zu %s", GROUPS[group].most,
                   GROUPS[group].plural);
        return;
    }
    ARRAY_PUSH(&groups[group], section);
}

static void read_groups(ContentReader *reader, const Sections *groups) {
    Content *content = reader->content;
    content->rules = DEFAULT_RULES;
    ARRAY_EACH (section, &groups[GROUP_RULES]) {
        section_read(KEYS_OF(RULES_KEYS), *section, &content->rules, reader->errors);
    }
    ARRAY_EACH (section, &groups[GROUP_DIFFICULTIES]) {
        Difficulty difficulty = default_difficulty((*section)->name);
        section_read(KEYS_OF(DIFFICULTY_KEYS), *section, &difficulty, reader->errors);
        ARRAY_PUSH(&content->difficulties, difficulty);
    }
    if (content->difficulties.count == 0) {
        ARRAY_PUSH(&content->difficulties, default_difficulty("normal"));
    }
    content->default_difficulty = max32(content_find_difficulty(content, "normal"), 0);
    ARRAY_EACH (section, &groups[GROUP_ENEMIES]) {
        EnemyKind enemy = default_enemy((*section)->name);
        section_read(KEYS_OF(ENEMY_KEYS), *section, &enemy, reader->errors);
        ARRAY_PUSH(&content->enemies, enemy);
    }
    allies_read(reader, &groups[GROUP_ALLIES]);
}

static void check_complete(ContentReader *reader, const Sections *groups, Place place) {
    if (reader->kinds_missing) {
        return;
    }
    for (Group group = 0; group < GROUP_COUNT; group++) {
        if (group != GROUP_DIFFICULTIES && groups[group].count == 0) {
            errors_add(reader->errors, place, "the pack has no [%s] section", GROUPS[group].kind);
            reader->kinds_missing |= group != GROUP_RULES;
        }
    }
}

void units_read(ContentReader *reader, const Source *sources, size_t count) {
    Ini *files = NEW_ARRAY(Ini, count);
    Sections groups[GROUP_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        reader->kinds_missing |=
            !ini_read(&files[i], sources[i], reader->errors) && files[i].count == 0;
        ARRAY_EACH (section, &files[i]) {
            add_to_group(reader, groups, section, reader->last_overrides && i + 1 == count);
        }
    }
    read_groups(reader, groups);
    check_complete(reader, groups, (Place){count > 0 ? sources[0].name : "units", 0});
    for (Group group = 0; group < GROUP_COUNT; group++) {
        ARRAY_FREE(&groups[group]);
    }
    for (size_t i = 0; i < count; i++) {
        ini_deinit(&files[i]);
    }
    free(files);
}

void units_write(const Content *content, Buffer *out) {
    buffer_printf(out, "[rules]\n");
    keys_write(KEYS_OF(RULES_KEYS), &content->rules, &DEFAULT_RULES, out);
    ARRAY_EACH (difficulty, &content->difficulties) {
        Difficulty defaults = default_difficulty(difficulty->id);
        buffer_printf(out, "[difficulty %s]\n", difficulty->id);
        keys_write(KEYS_OF(DIFFICULTY_KEYS), difficulty, &defaults, out);
    }
    ARRAY_EACH (enemy, &content->enemies) {
        EnemyKind defaults = default_enemy(enemy->id);
        buffer_printf(out, "[enemy %s]\n", enemy->id);
        keys_write(KEYS_OF(ENEMY_KEYS), enemy, &defaults, out);
    }
    allies_write(content, out);
}
