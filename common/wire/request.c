// The fields of each request.
#include "common/wire/request.h"

#include "common/wire/frame.h"

#define INT(member) FIELD(Request, member, FIELD_INT)
#define TEXT(member) FIELD(Request, member, FIELD_TEXT)
#define COORDINATE(member) FIELD_RANGE(Request, member, 0, MAP_SIDE_MAX *CELL)

static const FieldList LAYOUTS[REQUEST_COUNT] = {
    [REQUEST_HELLO] = {{INT(hello.version), TEXT(hello.password)}},
    [REQUEST_JOIN] = {{FIELD_RANGE(Request, join.intent, 0, JOIN_COUNT - 1), TEXT(join.room),
                       TEXT(join.name), FIELD(Request, join.token, FIELD_FIXED)}},
    [REQUEST_COMMAND] = {{FIELD_RANGE(Request, command.number, 1, INT32_MAX),
                          INT(command.command.kind), INT(command.command.value),
                          INT(command.command.cell.x), INT(command.command.cell.y),
                          INT(command.command.other)}},
    [REQUEST_ACKNOWLEDGE] = {{FIELD(Request, acknowledge.bytes, FIELD_LONG),
                              FIELD(Request, acknowledge.wants_answer, FIELD_BOOL)}},
    [REQUEST_CURSOR] = {{COORDINATE(cursor.point.x), COORDINATE(cursor.point.y),
                         FIELD_RANGE(Request, cursor.ghost, NO_KIND, ALLY_KINDS_MAX - 1)}},
    [REQUEST_PING] = {{COORDINATE(ping.x), COORDINATE(ping.y)}},
    [REQUEST_CHAT] = {{TEXT(chat)}},
    [REQUEST_CHOOSE_MAP] = {{FIELD_RANGE(Request, map, 0, INT32_MAX)}},
    [REQUEST_KICK] = {{FIELD_RANGE(Request, seat, 0, SEATS_MAX - 1)}},
    [REQUEST_REPLAY] = {{TEXT(replay.match), FIELD(Request, replay.token, FIELD_FIXED),
                         FIELD(Request, replay.offset, FIELD_LONG)}},
};

static const Codec CODEC = {LAYOUTS, REQUEST_COUNT};

void request_write(const Request *request, Buffer *out) {
    size_t start = frame_begin(out);
    codec_encode(CODEC, request, out);
    frame_end(out, start);
}

bool request_read(Bytes body, Request *request) {
    Decoder decoder = {0};
    bool ok = codec_decode(CODEC, body, &decoder, request);
    ARRAY_FREE(&decoder);
    return ok;
}
