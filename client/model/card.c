// Cards as bytes.
#include "client/model/card.h"

#include "common/base/text.h"

#define TEXT(member) FIELD(Card, member, FIELD_TEXT)
#define FLAG(member) FIELD(Card, member, FIELD_BOOL)
#define COUNT(member) FIELD_RANGE(Card, member, 0, INT32_MAX)

static const FieldList LAYOUTS[CARD_KIND_COUNT] = {
    [CARD_TICKET] = {{TEXT(ticket.server.address), FLAG(ticket.server.tls),
                      COUNT(ticket.solo_folder), TEXT(ticket.join.room), TEXT(ticket.join.name),
                      FIELD(Card, ticket.join.token, FIELD_FIXED), TEXT(ticket.match),
                      TEXT(ticket.map), FLAG(ticket.adopted)}},
    [CARD_BEST] = {{TEXT(best.map), TEXT(best.difficulty), COUNT(best.wave), FLAG(best.victory),
                    COUNT(best.lives)}},
    [CARD_SERVER] = {{TEXT(server.address), FLAG(server.tls)}},
};

static const Codec CODEC = {LAYOUTS, CARD_KIND_COUNT};

Hash card_id(const Card *card) {
    switch (card->kind) {
    case CARD_TICKET:
        return hash_bytes((Bytes){card->ticket.join.token.bytes, TOKEN_BYTES});
    case CARD_BEST:
        return hash_bytes(bytes_of_text(card->best.map)) +
               hash_checksum(bytes_of_text(card->best.difficulty));
    default:
        return hash_bytes(bytes_of_text(card->server.address));
    }
}

void card_write(const Card *card, Buffer *out) {
    codec_encode(CODEC, card, out);
}

bool card_read(Bytes bytes, Card *card) {
    memset(card, 0, sizeof *card);
    Decoder decoder = {0};
    bool valid = codec_decode(CODEC, bytes, &decoder, card);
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
