// The fields of each message, and the reasons for closing.
#include "common/wire/message.h"

#include "common/wire/frame.h"

const CloseText CLOSE_TEXTS[CLOSE_COUNT] = {
    [CLOSE_GOODBYE] = {"goodbye", "you left the room", false},
    [CLOSE_MALFORMED] = {"malformed", "the server could not understand a frame", false},
    [CLOSE_TOO_LARGE] = {"too_large", "a frame was too large", false},
    [CLOSE_VERSION] = {"version", "the game and the server speak different versions", false},
    [CLOSE_TOO_SLOW] = {"too_slow", "the server heard nothing for too long", true},
    [CLOSE_TOO_OFTEN] = {"too_often", "too many frames were sent too quickly", false},
    [CLOSE_BAD_NAME] = {"bad_name", "a name has from 1 to 24 visible letters", false},
    [CLOSE_BAD_ROOM_NAME] = {"bad_room_name", "a room's name has from 1 to 24 visible letters",
                             false},
    [CLOSE_NO_SUCH_ROOM] = {"no_such_room", "no room has that name or invite code", false},
    [CLOSE_ROOM_EXISTS] = {"room_exists", "a room already has that name", false},
    [CLOSE_ROOM_FULL] = {"room_full", "that room is full", false},
    [CLOSE_MATCH_OVER] = {"match_over", "that match is over", false},
    [CLOSE_SEAT_LOST] = {"seat_lost", "someone else has taken your seat", false},
    [CLOSE_REPLACED] = {"replaced", "you took your seat from another connection", false},
    [CLOSE_KICKED] = {"kicked", "you were removed from the room", false},
    [CLOSE_BANNED] = {"banned", "you are banned from this server", false},
    [CLOSE_PASSWORD] = {"password", "the server's password is missing or wrong", false},
    [CLOSE_THROTTLED] = {"throttled", "too many wrong guesses: wait a minute", true},
    [CLOSE_SERVER_FULL] = {"server_full", "the server is full", true},
    [CLOSE_TOO_MANY_CONNECTIONS] = {"too_many_connections",
                                    "too many connections come from your address", true},
    [CLOSE_TOO_MANY_ROOMS] = {"too_many_rooms", "too many rooms were opened from your address",
                              false},
    [CLOSE_STORAGE_FULL] = {"storage_full", "the server has no space to record a new match", false},
    [CLOSE_DRAINING] = {"draining", "the server is about to stop, and opens no new rooms", false},
    [CLOSE_STOPPING] = {"stopping", "the server is stopping; your match is saved", true},
    [CLOSE_NEEDS_TLS] = {"needs_tls", "this server takes only encrypted connections", false},
    [CLOSE_NO_SUCH_REPLAY] = {"no_such_replay", "the server has no such replay of yours", false},
    [CLOSE_UNATTENDED] = {"unattended", "that room is kept for its players until one is back",
                          false},
    [CLOSE_UNREADABLE] = {"unreadable", "the server cannot read that match now: try again later",
                          false},
    [CLOSE_UNREACHABLE] = {"unreachable", "the server cannot be reached", true},
    [CLOSE_LOST] = {"lost", "the connection was lost", true},
    [CLOSE_BAD_SERVER] = {"bad_server", "the server sent something that makes no sense", false},
    [CLOSE_PIN_CHANGED] = {"pin_changed", "the server's certificate is not the one it had before",
                           false},
};

#define TEXT(member) FIELD(Message, member, FIELD_TEXT)
#define LONG(member) FIELD(Message, member, FIELD_LONG)
#define BYTES(member) FIELD(Message, member, FIELD_BYTES)
#define RANGE(member, least, most) FIELD_RANGE(Message, member, least, most)
#define COUNT(member) RANGE(member, 0, INT32_MAX)
#define COORDINATE(member) RANGE(member, 0, MAP_SIDE_MAX *CELL)
#define SEAT RANGE(seat, 0, SEATS_MAX - 1)

static const FieldList LAYOUTS[MESSAGE_COUNT] = {
    [MESSAGE_SNAPSHOT] = {{FIELD(Message, changes, FIELD_WORDS)}},
    [MESSAGE_FULL] = {{FIELD(Message, changes, FIELD_WORDS)}},
    [MESSAGE_CHECKSUM] = {{LONG(checksum)}},
    [MESSAGE_ANSWER] = {{COUNT(answer.number), RANGE(answer.refusal, 0, REFUSAL_COUNT - 1)}},
    [MESSAGE_WELCOME] = {{TEXT(welcome.room), TEXT(welcome.invite), TEXT(welcome.match),
                          RANGE(welcome.seat, NO_SEAT, SEATS_MAX - 1), COUNT(welcome.last_command),
                          RANGE(welcome.max_speed, 1, SPEED_MAX),
                          RANGE(welcome.write_interval_ms, 1, 2 * MS_PER_SECOND)}},
    [MESSAGE_MAP] = {{TEXT(map)}},
    [MESSAGE_CONTENT] = {{BYTES(content.units), BYTES(content.waves), BYTES(content.map),
                          RANGE(content.map_index, -1, INT32_MAX)}},
    [MESSAGE_CURSOR] = {{SEAT, COORDINATE(cursor.point.x), COORDINATE(cursor.point.y),
                         RANGE(cursor.ghost, NO_KIND, ALLY_KINDS_MAX - 1)}},
    [MESSAGE_PING] = {{SEAT, COORDINATE(ping.x), COORDINATE(ping.y)}},
    [MESSAGE_CHAT] = {{SEAT, TEXT(chat)}},
    [MESSAGE_NOTICE] = {{RANGE(notice.kind, 0, NOTICE_COUNT - 1), TEXT(notice.text)}},
    [MESSAGE_ROOM] = {{TEXT(room.name), TEXT(room.map), RANGE(room.phase, 0, PHASE_COUNT - 1),
                       COUNT(room.wave), COUNT(room.players), COUNT(room.spectators),
                       FIELD(Message, room.open, FIELD_BOOL)}},
    [MESSAGE_CLOSE] = {{RANGE(close.reason, 0, CLOSE_UNREACHABLE - 1), TEXT(close.text)}},
    [MESSAGE_REPLAY_PART] = {{LONG(replay.offset), LONG(replay.size), BYTES(replay.bytes)}},
};

static const Codec CODEC = {LAYOUTS, MESSAGE_COUNT};

void message_write(const Message *message, Buffer *out) {
    size_t start = frame_begin(out);
    codec_encode(CODEC, message, out);
    frame_end(out, start);
}

bool message_read(Bytes body, Decoder *decoder, Message *message) {
    return codec_decode(CODEC, body, decoder, message);
}

uint32_t view_checksum(const View *view) {
    Words changes = {0};
    Buffer body = {0};
    view_describe(view, &changes);
    codec_encode(CODEC, &(Message){MESSAGE_FULL, .changes = words_span(&changes)}, &body);
    uint32_t checksum = hash_checksum(buffer_bytes(&body));
    ARRAY_FREE(&body);
    ARRAY_FREE(&changes);
    return checksum;
}
