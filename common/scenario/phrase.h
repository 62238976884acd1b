// A line of a scenario, read a phrase at a time, and the game's words for values.
#pragma once

#include "common/content/row.h"
#include "common/view/command.h"

// What a value is, and so how it is written.
typedef enum {
    TERM_NUMBER,
    TERM_CENTI,  // Written with up to two decimals.
    TERM_PLAYER, // A seat, written from 1.
    TERM_FLAG,
    TERM_ALLY,
    TERM_ENEMY,
    TERM_DIFFICULTY,
    TERM_TARGETING,
    TERM_MODE,
    TERM_PHASE,
    TERM_STATUS,
    TERM_COMMAND,
    TERM_REFUSAL,
} Term;

typedef struct {
    char text[ID_BYTES];
} TermText;

// A value that has no word is written as a number.
TermText term_text(Term term, const Content *content, int32_t value);
Term term_of_value(CommandValue value);

typedef struct {
    const Content *content;
    Errors *errors;
    Place place;
    TableRow row;
    size_t next; // The first word not yet taken.
} Phrases;

// Letter case, brackets and a colon after a word never matter, and "add_bot" may be "add bot".
// Each `take` moves past what it finds, and on failure stays. Each `expect` adds an error on
// failure.

bool phrases_are_spent(const Phrases *phrases);
// How many of the next words spell `id`, or 0.
size_t phrases_match(const Phrases *phrases, const char *id);
bool phrases_take(Phrases *phrases, const char *id);
bool phrases_take_term(Phrases *phrases, Term term, int32_t *value);
bool phrases_expect_term(Phrases *phrases, Term term, int32_t *value);
// "at X Y"
bool phrases_expect_cell(Phrases *phrases, Cell *cell);
// Reports that `wanted` should come next. Returns false.
bool phrases_complain(const Phrases *phrases, const char *wanted);
