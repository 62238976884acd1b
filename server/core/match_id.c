// Match ids, such as 20240131-235959-0123abcd.
#include "server/core/match_id.h"

#include <stdio.h>
#include <time.h>

enum {
    TAIL_LETTERS = 8
};

MatchId match_id_make(uint64_t seconds_since_1970, uint64_t random) {
    struct tm time;
    gmtime_r(&(time_t){(time_t)seconds_since_1970}, &time);
    MatchId id;
    size_t length = strftime(id.text, sizeof id.text, "%Y%m%d-%H%M%S-", &time);
    snprintf(id.text + length, sizeof id.text - length, "%0*x", TAIL_LETTERS, (uint32_t)random);
    return id;
}

bool match_id_is_valid(const char *text) {
    size_t length = strspn(text, "0123456789abcdef-");
    return text[length] == '\0' && length >= TAIL_LETTERS && length < MATCH_ID_BYTES;
}

const char *match_id_tail(const MatchId *id) {
    return id->text + strlen(id->text) - TAIL_LETTERS;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const MatchId *)a)->text, ((const MatchId *)b)->text);
}

bool match_ids_hold(const MatchIds *ids, const MatchId *id) {
    return ids->count > 0 && bsearch(id, ids->items, ids->count, sizeof *id, compare_ids);
}
