// What a match's files are named by. Ids sort by the time at which their matches were opened.
#pragma once

#include "common/wire/request.h"

typedef struct {
    char text[MATCH_ID_BYTES];
} MatchId;

typedef ARRAY(MatchId) MatchIds;

MatchId match_id_make(uint64_t seconds_since_1970, uint64_t random);
// A valid id is safe in a path.
bool match_id_is_valid(const char *text);
// Its last letters, which are random.
const char *match_id_tail(const MatchId *id);
// `ids` is in order.
bool match_ids_hold(const MatchIds *ids, const MatchId *id);
