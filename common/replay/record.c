// Records to and from bytes.
#include "common/replay/record.h"

#include <endian.h>

static const uint8_t MAGIC[4] = "BWRP";

#define INT(member) FIELD(Record, member, FIELD_INT)
#define COUNT(member) FIELD_RANGE(Record, member, 0, INT32_MAX)
#define BYTES(member) FIELD(Record, member, FIELD_BYTES)
#define WORD_SPAN(member) FIELD(Record, member, FIELD_WORDS)
#define TICK FIELD_RANGE(Record, tick, 0, TICKS_MAX)

static const FieldList LAYOUTS[RECORD_COUNT] = {
    [RECORD_HEADER] = {{TICK, COUNT(header.seed), FIELD(Record, header.label.room, FIELD_TEXT),
                        FIELD(Record, header.label.created, FIELD_LONG), BYTES(header.units),
                        BYTES(header.waves), BYTES(header.map)}},
    [RECORD_CHECKPOINT] = {{TICK, COUNT(checkpoint.rules_version),
                            FIELD_RANGE(Record, checkpoint.role, 0, CHECKPOINT_RESUMES),
                            WORD_SPAN(checkpoint.world.view), WORD_SPAN(checkpoint.world.hidden)}},
    [RECORD_ORDER] = {{TICK, FIELD_RANGE(Record, order.seat, 0, SEATS_MAX - 1), COUNT(order.number),
                       FIELD_RANGE(Record, order.command.kind, 0, COMMAND_COUNT - 1),
                       INT(order.command.value), INT(order.command.cell.x),
                       INT(order.command.cell.y), INT(order.command.other), WORD_SPAN(order.name)}},
    [RECORD_PROGRESS] = {{TICK, FIELD(Record, progress.hash, FIELD_LONG),
                          WORD_SPAN(progress.changes)}},
    [RECORD_END] = {{TICK}},
};

static const Codec CODEC = {LAYOUTS, RECORD_COUNT};

void replay_prefix_write(Storage storage, Buffer *out) {
    uint8_t prefix[REPLAY_PREFIX_BYTES];
    memcpy(prefix, MAGIC, sizeof MAGIC);
    bytes_write_be32(prefix + sizeof MAGIC, (uint32_t)REPLAY_FORMAT_VERSION << 8 | storage);
    buffer_append(out, (Bytes){prefix, sizeof prefix});
}

bool replay_prefix_read(Source file, Storage *storage, Errors *errors) {
    Place place = {file.name, 0};
    if (file.bytes.size < REPLAY_PREFIX_BYTES ||
        memcmp(file.bytes.data, MAGIC, sizeof MAGIC) != 0) {
        return errors_add(errors, place, "this is not a Breakwater replay");
    }
    uint32_t word = bytes_read_be32(file.bytes.data + sizeof MAGIC);
    *storage = (Storage)(word & 0xFF);
    if (word >> 8 != REPLAY_FORMAT_VERSION) {
        return errors_add(errors, place, "this replay has format %u; this release reads format %d",
                          word >> 8, REPLAY_FORMAT_VERSION);
    }
    return *storage <= STORAGE_ZSTD || errors_add(errors, place, "damaged at byte 7");
}

void record_write(const Record *record, Buffer *out) {
    size_t start = out->count;
    buffer_append(out, (Bytes){(const uint8_t[RECORD_HEAD_BYTES]){0}, RECORD_HEAD_BYTES});
    codec_encode(CODEC, record, out);
    uint8_t *head = out->items + start;
    Bytes body = bytes_from(buffer_bytes(out), start + RECORD_HEAD_BYTES);
    bytes_write_be32(head, (uint32_t)body.size);
    bytes_write_be32(head + 4, hash_checksum((Bytes){head, 4}));
    bytes_write_be32(head + 8, hash_checksum(body));
}

// After a power cut a file may have its full length, with zeros where data never reached the disk.
// So a bad part that ends at `end` is torn if there are only zeros from its last byte on.
static ReadResult judge_bad(Bytes rest, size_t end) {
    for (size_t i = end - 1; i < rest.size; i++) {
        if (rest.data[i] != 0) {
            return READ_DAMAGED;
        }
    }
    return READ_TORN;
}

ReadResult record_read(Bytes *rest, Decoder *decoder, Record *record) {
    if (rest->size < RECORD_HEAD_BYTES) {
        return rest->size == 0 ? READ_NOTHING : READ_TORN;
    }
    // The length has a checksum of its own, or damage to it would pass for a file cut short.
    size_t size = bytes_read_be32(rest->data);
    if (bytes_read_be32(rest->data + 4) != hash_checksum((Bytes){rest->data, 4}) ||
        size > RECORD_BYTES_MAX) {
        return judge_bad(*rest, 8);
    }
    if (size > rest->size - RECORD_HEAD_BYTES) {
        return READ_TORN;
    }
    Bytes body = {rest->data + RECORD_HEAD_BYTES, size};
    if (bytes_read_be32(rest->data + 8) != hash_checksum(body)) {
        return judge_bad(*rest, RECORD_HEAD_BYTES + size);
    }
    if (!codec_decode(CODEC, body, decoder, record)) {
        return READ_DAMAGED;
    }
    *rest = bytes_from(*rest, RECORD_HEAD_BYTES + size);
    return READ_WHOLE;
}

Record record_of_order(int32_t tick, const Order *order) {
    WordSpan name = {order->name.letters, 0};
    while (name.count < NAME_LETTERS_MAX && name.items[name.count]) {
        name.count++;
    }
    return (Record){RECORD_ORDER, tick,
                    .order = {order->seat, order->number, order->command, name}};
}

Order record_to_order(const Record *record) {
    Order order = {
        .seat = record->order.seat,
        .number = record->order.number,
        .command = record->order.command,
    };
    for (size_t i = 0; i < record->order.name.count && i < NAME_LETTERS_MAX; i++) {
        order.name.letters[i] = clamp32(record->order.name.items[i], 0, LAST_LETTER);
    }
    return order;
}

static Hash hash_and_free(Words words) {
    for (size_t i = 0; i < words.count; i++) {
        words.items[i] = (int32_t)htole32((uint32_t)words.items[i]);
    }
    Hash hash = hash_bytes((Bytes){(const uint8_t *)words.items, words.count * sizeof(int32_t)});
    free(words.items);
    return hash;
}

Hash checkpoint_hash(Checkpoint checkpoint) {
    Words words = {0};
    ARRAY_PUSH(&words, (int32_t)checkpoint.view.count);
    words_append(&words, checkpoint.view);
    ARRAY_PUSH(&words, (int32_t)checkpoint.hidden.count);
    words_append(&words, checkpoint.hidden);
    return hash_and_free(words);
}

Hash world_hash(const World *world) {
    Words words = {0};
    world_describe(world, &words);
    return hash_and_free(words);
}
