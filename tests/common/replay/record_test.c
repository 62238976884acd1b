// Golden bytes: what every later release must be able to read.
#include <xxhash.h>

#include "common/replay/record.h"
#include "tests/support/suite.h"

SUITE(record);

static void assert_encodes(const Record *record, Bytes body) {
    uint8_t head[RECORD_HEAD_BYTES] = {0, 0, 0, (uint8_t)body.size};
    bytes_write_be32(head + 4, XXH32(head, 4, 0));
    bytes_write_be32(head + 8, XXH32(body.data, body.size, 0));
    Buffer expected = {0};
    buffer_append(&expected, (Bytes){head, sizeof head});
    buffer_append(&expected, body);

    Buffer written = {0};
    record_write(record, &written);
    cr_assert(bytes_equal(buffer_bytes(&written), buffer_bytes(&expected)), "kind %d",
              record->kind);

    Bytes rest = buffer_bytes(&expected);
    Decoder decoder = {0};
    Record read;
    cr_assert_eq(record_read(&rest, &decoder, &read), READ_WHOLE);
    written.count = 0;
    record_write(&read, &written);
    cr_assert(bytes_equal(buffer_bytes(&written), buffer_bytes(&expected)));
    ARRAY_FREE(&decoder);
    ARRAY_FREE(&written);
    ARRAY_FREE(&expected);
}

Test(record, each_kind_has_its_bytes) {
    const int32_t words[] = {16, -3, 200};
    assert_encodes(
        &(Record){RECORD_HEADER, 0, .header = {7, {"r", 256}, RAW("u"), RAW("w"), RAW("m")}},
        RAW("\x98\x00\x00\x07\xa1r\xcd\x01\x00\xc4\x01u\xc4\x01w\xc4\x01m"));
    assert_encodes(&(Record){RECORD_CHECKPOINT, 1,
                             .checkpoint = {9, CHECKPOINT_RESUMES, {{words, 1}, {words + 1, 2}}}},
                   RAW("\x96\x01\x01\x09\x02\x91\x10\x92\xfd\xcc\xc8"));
    assert_encodes(
        &(Record){RECORD_ORDER, 300, .order = {1, 7, {COMMAND_BUILD, 3, {4, 5}, 2}, {words, 1}}},
        RAW("\x9a\x02\xcd\x01\x2c\x01\x07\x0c\x03\x04\x05\x02\x91\x10"));
    assert_encodes(&(Record){RECORD_PROGRESS, 30, .progress = {0x0102030405060708, {words, 2}}},
                   RAW("\x94\x03\x1e\xcf\x01\x02\x03\x04\x05\x06\x07\x08\x92\x10\xfd"));
    assert_encodes(&(Record){.kind = RECORD_END, .tick = 31}, RAW("\x92\x04\x1f"));
}

Test(record, the_prefix_names_the_format) {
    Buffer prefix = {0};
    replay_prefix_write(STORAGE_ZSTD, &prefix);
    cr_assert(bytes_equal(buffer_bytes(&prefix), RAW("BWRP\0\0\1\1")));
    Storage storage;
    Errors errors = {0};
    cr_assert_not(replay_prefix_read((Source){"f", RAW("BWRP\0\0\2\0")}, &storage, &errors));
    assert_error(&errors, "f: this replay has format 2; this release reads format 1");
    errors_deinit(&errors);
    ARRAY_FREE(&prefix);
}

Test(record, a_state_hash_is_of_the_checkpoints_encoding) {
    const int32_t words[] = {16, -3};
    cr_assert_eq(checkpoint_hash((Checkpoint){{words, 1}, {words + 1, 1}}),
                 XXH3_64bits("\1\0\0\0\x10\0\0\0\1\0\0\0\xfd\xff\xff\xff", 16));
}
