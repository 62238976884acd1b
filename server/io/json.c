// JSON into a buffer, on jansson.
#include "server/io/json.h"

void buffer_append_json(Buffer *out, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    buffer_append(out, bytes_of_text(text));
    free(text);
    json_decref(value);
}
