// What a scenario can say about a match: "lives is 20", "ally at 2 0 kills 3".
#pragma once

#include "common/scenario/phrase.h"
#include "common/sim/world.h"

typedef enum {
    SUBJECT_MATCH,
    SUBJECT_PLAYER,
    SUBJECT_WAVE,
    SUBJECT_ALLY,
    SUBJECT_ENEMY, // Counted from the one nearest to the house.
} SubjectKind;

typedef struct {
    SubjectKind kind;
    int32_t number; // A seat from 0, or a wave or an enemy from 1.
    Cell cell;
} Subject;

typedef enum {
    COMPARISON_IS,
    COMPARISON_NOT,
    COMPARISON_AT_LEAST,
    COMPARISON_AT_MOST,
} Comparison;

typedef struct Property Property;

typedef struct {
    Subject subject;
    const Property *property;
    Comparison comparison;
    int32_t value;
} Claim;

// A line that names no subject is about the match or, failing that, player 1.
bool subject_read(Phrases *phrases, Subject *subject);
// Reads what follows the subject.
bool claim_read(Phrases *phrases, Subject subject, Claim *claim);

bool claim_holds(const Claim *claim, const World *world);
// "player 2 gold: expected 45, actual 40", released with free().
char *claim_describe(const Claim *claim, const World *world);
