// Memos as bytes.
#include "client/model/memo.h"

#include "common/base/text.h"

#define TEXT(member) FIELD(Memo, member, FIELD_TEXT)
#define FLAG(member) FIELD(Memo, member, FIELD_BOOL)
#define COUNT(member) FIELD_RANGE(Memo, member, 0, INT32_MAX)

static const FieldList LAYOUTS[MEMO_KIND_COUNT] = {
    [MEMO_TICKET] = {{TEXT(ticket.server.address), FLAG(ticket.server.tls),
                      COUNT(ticket.solo_folder), TEXT(ticket.join.room), TEXT(ticket.join.name),
                      FIELD(Memo, ticket.join.token, FIELD_FIXED), TEXT(ticket.match),
                      TEXT(ticket.map), FLAG(ticket.adopted)}},
    [MEMO_BEST] = {{TEXT(best.map), TEXT(best.difficulty), COUNT(best.wave), FLAG(best.victory),
                    COUNT(best.lives)}},
    [MEMO_SERVER] = {{TEXT(server.address), FLAG(server.tls)}},
};

static const Codec CODEC = {LAYOUTS, MEMO_KIND_COUNT};

Hash memo_id(const Memo *memo) {
    switch (memo->kind) {
    case MEMO_TICKET:
        return hash_bytes((Bytes){memo->ticket.join.token.bytes, TOKEN_BYTES});
    case MEMO_BEST:
        return hash_bytes(bytes_of_text(memo->best.map)) +
               hash_checksum(bytes_of_text(memo->best.difficulty));
    default:
        return hash_bytes(bytes_of_text(memo->server.address));
    }
}

void memo_write(const Memo *memo, Buffer *out) {
    codec_encode(CODEC, memo, out);
}

bool memo_read(Bytes bytes, Memo *memo) {
    memset(memo, 0, sizeof *memo);
    Decoder decoder = {0};
    bool valid = codec_decode(CODEC, bytes, &decoder, memo);
    ARRAY_FREE(&decoder);
    return valid;
}

Best best_of(const View *view, const Content *content) {
    const Match *match = &view->match;
    Best best = {
        .wave = match->wave, .victory = match->phase == PHASE_VICTORY, .lives = match->lives};
    TEXT_COPY(best.map, content->map.name);
    TEXT_COPY(best.difficulty, content->difficulties.items[match->difficulty].id);
    return best;
}

bool best_beats(const Best *best, const Best *other) {
    if (best->wave != other->wave) {
        return best->wave > other->wave;
    }
    return best->victory != other->victory ? best->victory : best->lives > other->lives;
}
