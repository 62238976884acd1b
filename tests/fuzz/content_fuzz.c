// Content: units, waves and a map, with a form feed between them.
#include "tests/fuzz/fuzz.h"

static Bytes take_part(Bytes *rest) {
    const uint8_t *end = memchr(rest->data, '\f', rest->size);
    Bytes part = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = bytes_from(*rest, part.size + (end != NULL));
    return part;
}

// Clients and replays get only the canonical spelling, so it must mean the same.
static void check_spelling(const Content *content) {
    Errors errors = {0};
    Content *again =
        content_read_texts(buffer_bytes(&content->units_text), buffer_bytes(&content->waves_text),
                           buffer_bytes(&content->map_text), &errors);
    errors_print(&errors, stderr);
    assert(again && again->hash == content->hash);
    content_release(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes rest = {data, size};
    Bytes units = take_part(&rest);
    Bytes waves = take_part(&rest);
    Errors errors = {0};
    Content *content = content_read_texts(units, waves, rest, &errors);
    assert((content == NULL) == (errors.count > 0));
    if (content) {
        check_spelling(content);
        World world;
        world_init(&world, content, 1);
        fuzz_play(world);
    }
    content_release(content);
    errors_deinit(&errors);
    return 0;
}
