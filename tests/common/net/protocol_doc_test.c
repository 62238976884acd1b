// docs/protocol.md against the code: every number, name and order of fields in its tables.
#include "common/base/text.h"
#include "common/wire/frame.h"
#include "common/wire/message.h"
#include "tests/support/program.h"
#include "tests/support/small_content.h"

SUITE(protocol_doc);

#define NAMED(prefix, name) [prefix##_##name] = #name
#define MEMBER(Row, member) [offsetof(Row, member) / sizeof(int32_t)] = #member

static const char *const REQUESTS[REQUEST_COUNT] = {
    NAMED(REQUEST, HELLO),      NAMED(REQUEST, LIST),        NAMED(REQUEST, JOIN),
    NAMED(REQUEST, COMMAND),    NAMED(REQUEST, ACKNOWLEDGE), NAMED(REQUEST, CURSOR),
    NAMED(REQUEST, PING),       NAMED(REQUEST, CHAT),        NAMED(REQUEST, LEAVE),
    NAMED(REQUEST, CHOOSE_MAP), NAMED(REQUEST, KICK),        NAMED(REQUEST, REPLAY)};
static const char *const INTENTS[JOIN_COUNT] = {
    NAMED(JOIN, OPEN),  NAMED(JOIN, EXISTING), NAMED(JOIN, CREATE),  NAMED(JOIN, CREATE_PRIVATE),
    NAMED(JOIN, QUICK), NAMED(JOIN, RETURN),   NAMED(JOIN, SPECTATE)};
static const char *const MESSAGES[MESSAGE_COUNT] = {
    NAMED(MESSAGE, SNAPSHOT),   NAMED(MESSAGE, FULL),    NAMED(MESSAGE, CHECKSUM),
    NAMED(MESSAGE, ANSWER),     NAMED(MESSAGE, WELCOME), NAMED(MESSAGE, MAP),
    NAMED(MESSAGE, CONTENT),    NAMED(MESSAGE, CURSOR),  NAMED(MESSAGE, PING),
    NAMED(MESSAGE, CHAT),       NAMED(MESSAGE, NOTICE),  NAMED(MESSAGE, ROOM),
    NAMED(MESSAGE, ROOMS_END),  NAMED(MESSAGE, ALIVE),   NAMED(MESSAGE, CLOSE),
    NAMED(MESSAGE, REPLAY_PART)};
static const char *const NOTICES[NOTICE_COUNT] = {
    NAMED(NOTICE, OPERATOR), NAMED(NOTICE, RECORDING_FAILS), NAMED(NOTICE, RECORDING_WORKS),
    NAMED(NOTICE, CHAT_TOO_OFTEN)};
static const char *const TABLES[] = {
    NAMED(TABLE, MATCH),   NAMED(TABLE, SEATS),   NAMED(TABLE, NAMES), NAMED(TABLE, ALLIES),
    NAMED(TABLE, ENEMIES), NAMED(TABLE, MINIONS), NAMED(TABLE, WAVES)};

static const char *const MATCH_FIELDS[ROW_WIDTH(Match)] = {
    MEMBER(Match, lives),    MEMBER(Match, phase),         MEMBER(Match, wave),
    MEMBER(Match, spawning), MEMBER(Match, patience_tick), MEMBER(Match, timer_tick),
    MEMBER(Match, speed),    MEMBER(Match, pause),         MEMBER(Match, pauser),
    MEMBER(Match, host),     MEMBER(Match, difficulty),    MEMBER(Match, endless),
    MEMBER(Match, retries)};
static const char *const SEAT_FIELDS[ROW_WIDTH(Seat)] = {
    MEMBER(Seat, gold),  MEMBER(Seat, earned),     MEMBER(Seat, mode),
    MEMBER(Seat, ready), MEMBER(Seat, status),     MEMBER(Seat, bot),
    MEMBER(Seat, idle),  MEMBER(Seat, auto_start), MEMBER(Seat, speed_limit),
    MEMBER(Seat, vote),  MEMBER(Seat, sold_kills), MEMBER(Seat, sold_damage)};
static const char *const ALLY_FIELDS[ROW_WIDTH(Ally)] = {
    MEMBER(Ally, kills),  MEMBER(Ally, damage), MEMBER(Ally, kind),      MEMBER(Ally, owner),
    MEMBER(Ally, cell.x), MEMBER(Ally, cell.y), MEMBER(Ally, targeting), MEMBER(Ally, undoable)};
static const char *const ENEMY_FIELDS[ROW_WIDTH(Enemy)] = {
    MEMBER(Enemy, wounds), MEMBER(Enemy, kind),       MEMBER(Enemy, road),
    MEMBER(Enemy, speed),  MEMBER(Enemy, start_tick), MEMBER(Enemy, start_distance),
    MEMBER(Enemy, status), MEMBER(Enemy, boss)};
static const char *const MINION_FIELDS[ROW_WIDTH(Minion)] = {
    MEMBER(Minion, ally), MEMBER(Minion, point.x), MEMBER(Minion, point.y)};
static const char *const WAVE_FIELDS[ROW_WIDTH(WaveRecord)] = {
    MEMBER(WaveRecord, gold), MEMBER(WaveRecord, leaks), MEMBER(WaveRecord, lives_lost),
    MEMBER(WaveRecord, start_tick)};

// The first table under that heading, from the end of the line above its rows.
static Buffer table_under(const char *heading) {
    const char *start = strstr(file_text("docs/protocol.md"), heading);
    cr_assert_not_null(start, "%s", heading);
    start = strchr(strstr(start, "\n|---") + 1, '\n');
    const char *end = strstr(start, "\n\n");
    Buffer table = {0};
    buffer_printf(&table, "%.*s", (int)(end ? end - start : strrchr(start, '\n') - start), start);
    return table;
}

static size_t occurrences(const char *text, const char *end, char letter) {
    size_t count = 0;
    for (; text != end && *text; text++) {
        count += *text == letter;
    }
    return count;
}

// Returns the rest of the row.
static const char *find_row(Buffer *table, size_t number, const char *name, size_t rows) {
    cr_assert_not_null(name, "this test has no name for %zu", number);
    cr_assert_eq(occurrences(buffer_text(table), NULL, '\n'), rows, "%s", buffer_text(table));
    char *start = text_format("\n| %zu | `%s` |", number, name);
    const char *row = strcasestr(buffer_text(table), start);
    cr_assert_not_null(row, "no row starts with%s", start);
    row += strlen(start);
    free(start);
    return row;
}

static void assert_starts(const char *text, Buffer *expected) {
    cr_assert(strncasecmp(text, buffer_text(expected), expected->count) == 0,
              "expected '%s', found '%.200s'", buffer_text(expected), text);
    ARRAY_FREE(expected);
}

static void assert_names(const char *heading, const char *const *names, size_t count) {
    Buffer table = table_under(heading);
    for (size_t i = 0; i < count; i++) {
        find_row(&table, i, names[i], count);
    }
    ARRAY_FREE(&table);
}

Test(protocol_doc, intents_and_notices) {
    assert_names("# Intents\n", INTENTS, JOIN_COUNT);
    assert_names("# Notices\n", NOTICES, NOTICE_COUNT);
}

// `frame` holds an empty value of the row's kind, whose msgpack shows each field's type.
static void assert_fields(const char *row, Buffer *frame) {
    const uint8_t *byte = frame->items + FRAME_HEAD_BYTES;
    size_t count = (*byte & 0xf) - 1;
    cr_assert_eq(occurrences(row, strchr(row, '|'), '`'), 2 * count, "%.80s", row);
    for (byte += 2; count-- > 0; byte += *byte == 0xc4 ? 2 + byte[1] : 1) {
        row = strchr(strchr(row, '`') + 1, '`') + 1;
        const char *type = *byte == 0xa0   ? " str"
                           : *byte == 0xc4 ? " bin"
                           : *byte == 0xc2 ? " bool"
                           : *byte == 0x90 ? " array"
                                           : NULL;
        cr_assert(type ? strncmp(row, type, strlen(type)) == 0
                       : *row == ',' || strchr("u|", row[1]),
                  "%.80s", row);
    }
    ARRAY_FREE(frame);
}

Test(protocol_doc, requests_and_messages) {
    Buffer frame = {0};
    Buffer table = table_under("# Requests\n");
    for (RequestKind kind = 0; kind < REQUEST_COUNT; kind++) {
        Request request;
        memset(&request, 0, sizeof request);
        request.kind = kind;
        request_write(&request, &frame);
        assert_fields(find_row(&table, kind, REQUESTS[kind], REQUEST_COUNT), &frame);
    }
    ARRAY_FREE(&table);
    table = table_under("# Messages\n");
    for (MessageKind kind = 0; kind < MESSAGE_COUNT; kind++) {
        Message message;
        memset(&message, 0, sizeof message);
        message.kind = kind;
        message_write(&message, &frame);
        assert_fields(find_row(&table, kind, MESSAGES[kind], MESSAGE_COUNT), &frame);
    }
    ARRAY_FREE(&table);
}

Test(protocol_doc, commands) {
    Buffer table = table_under("# Commands\n");
    for (CommandKind kind = 0; kind < COMMAND_COUNT; kind++) {
        const CommandShape *shape = &COMMAND_SHAPES[kind];
        Buffer uses = {0};
        buffer_printf(&uses, "%s%s%s", shape->value != VALUE_NONE ? ", `value`" : "",
                      shape->has_cell ? ", `x`, `y`" : "", shape->has_other ? ", `other`" : "");
        buffer_consume(&uses, uses.count > 0);
        buffer_printf(&uses, " |");
        assert_starts(find_row(&table, kind, shape->name, COMMAND_COUNT), &uses);
    }
    ARRAY_FREE(&table);
}

Test(protocol_doc, refusals_and_close_reasons) {
    Buffer table = table_under("# Refusals\n");
    for (Refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++) {
        find_row(&table, refusal, REFUSAL_TEXTS[refusal].name, REFUSAL_COUNT);
    }
    ARRAY_FREE(&table);
    table = table_under("# Close reasons\n");
    for (CloseReason reason = 0; reason < CLOSE_COUNT; reason++) {
        Buffer again = {0};
        buffer_printf(&again, " %s |", CLOSE_TEXTS[reason].passing ? "yes" : "no");
        assert_starts(find_row(&table, reason, CLOSE_TEXTS[reason].name, CLOSE_COUNT), &again);
    }
    ARRAY_FREE(&table);
}

Test(protocol_doc, tables) {
    static const struct {
        ViewTable table;
        int32_t slots;
        const char *const *fields;
        size_t width;
    } SHAPES[] = {
        {TABLE_MATCH, 1, MATCH_FIELDS, ROW_WIDTH(Match)},
        {TABLE_SEATS, SEATS_MAX, SEAT_FIELDS, ROW_WIDTH(Seat)},
        {TABLE_NAMES, SEATS_MAX, NULL, 0},
        // Without `present`, which is not sent.
        {TABLE_ALLIES, ALLIES_MAX, ALLY_FIELDS + 1, ROW_WIDTH(Ally) - 1},
        {TABLE_ENEMIES, ENEMIES_MAX, ENEMY_FIELDS + 1, ROW_WIDTH(Enemy) - 1},
        {TABLE_MINIONS, MINIONS_MAX, MINION_FIELDS + 1, ROW_WIDTH(Minion) - 1},
        {TABLE_WAVES, WAVES_MAX, WAVE_FIELDS + 1, ROW_WIDTH(WaveRecord) - 1},
    };
    Buffer table = table_under("# Tables\n");
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        Buffer cells = {0};
        buffer_printf(&cells, " %d |", SHAPES[i].slots);
        for (size_t field = 0; field < SHAPES[i].width; field++) {
            const char *name = SHAPES[i].fields[field];
            cr_assert_not_null(name, "this test has no name for field %zu of table %zu", field, i);
            buffer_printf(&cells, " `%s`%s", strchr(name, '.') ? strchr(name, '.') + 1 : name,
                          field + 1 < SHAPES[i].width ? "," : " |");
        }
        ViewTable number = SHAPES[i].table;
        assert_starts(find_row(&table, number, TABLES[number], COUNT_OF(TABLES)), &cells);
    }
    ARRAY_FREE(&table);
}

Test(protocol_doc, the_example_of_a_checksum) {
    const int32_t changes[] = {32, 20, 1, 50, 391, 0, 160, -1};
    Content *content = small_content(0, NULL);
    View view = {0};
    cr_assert(view_apply(&view, content, (WordSpan){changes, COUNT_OF(changes)}));
    cr_assert(view.tick == 2 && view.seats[1].gold == 50);
    cr_assert(view.enemies.items[0].speed == 160 && view.enemies.items[0].start_tick == 1);
    char *expected = text_format("the checksum is %u.", view_checksum(&view));
    assert_contains(file_text("docs/protocol.md"), expected);
    free(expected);
    view_clear(&view);
    content_release(content);
}

#define VALUE(prefix, name) \
    { prefix##_##name, #prefix, #name }

Test(protocol_doc, the_values_of_fields) {
    static const struct {
        int number;
        const char *field;
        const char *name;
    } VALUES[] = {VALUE(PHASE, LOBBY),         VALUE(PHASE, BUILD),         VALUE(PHASE, BATTLE),
                  VALUE(PHASE, VICTORY),       VALUE(PHASE, DEFEAT),        VALUE(PAUSE, NONE),
                  VALUE(PAUSE, ASKED),         VALUE(PAUSE, WAITING),       VALUE(SEAT, EMPTY),
                  VALUE(SEAT, PRESENT),        VALUE(SEAT, AWAY),           VALUE(SEAT, AWAITED),
                  VALUE(SEAT, LEFT),           VALUE(MODE, IDLE),           VALUE(MODE, SELECT),
                  VALUE(MODE, PLACE),          VALUE(MODE, REMOVE),         VALUE(MODE, ASK),
                  VALUE(VOTE, NONE),           VALUE(VOTE, RESUME),         VALUE(VOTE, RETRY),
                  VALUE(VOTE, RESIGN),         VALUE(TARGETING, FIRST),     VALUE(TARGETING, LAST),
                  VALUE(TARGETING, STRONGEST), VALUE(TARGETING, NEAREST),   VALUE(STATUS, SLOWED),
                  VALUE(STATUS, BURNING),      VALUE(STATUS, WEAKENED),     VALUE(EFFECT, ATTACK),
                  VALUE(EFFECT, CRITICAL),     VALUE(EFFECT, MINION_STRIKE)};
    const char *doc = file_text("docs/protocol.md");
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        char *expected = text_format(" %d `%s`", VALUES[i].number, VALUES[i].name);
        cr_assert_not_null(strcasestr(strstr(doc, "# Tables\n"), expected), "%s:%s",
                           VALUES[i].field, expected);
        free(expected);
    }
    char *version = text_format("This is version %d.", PROTOCOL_VERSION);
    assert_contains(doc, version);
    free(version);
}
