// Reading claims, and judging them.
#include "common/base/text.h"
#include "common/scenario/property.h"

static const char *const SUBJECT_NAMES[] = {"match", "player", "wave", "ally", "enemy"};

static const struct {
    const char *id;
    const char *shown;
} COMPARISONS[] = {
    [COMPARISON_IS] = {"exactly", ""},
    [COMPARISON_NOT] = {"not", "not "},
    [COMPARISON_AT_LEAST] = {"at_least", "at least "},
    [COMPARISON_AT_MOST] = {"at_most", "at most "},
};

bool subject_read(Phrases *phrases, Subject *subject) {
    *subject = (Subject){.kind = SUBJECT_MATCH};
    if (phrases_take(phrases, "player")) {
        subject->kind = SUBJECT_PLAYER;
        return phrases_expect_term(phrases, TERM_PLAYER, &subject->number);
    }
    if (phrases_take(phrases, "ally")) {
        subject->kind = SUBJECT_ALLY;
        return phrases_expect_cell(phrases, &subject->cell);
    }
    if (phrases_take(phrases, "enemy")) {
        subject->kind = SUBJECT_ENEMY;
        return phrases_expect_term(phrases, TERM_NUMBER, &subject->number);
    }
    // "wave 3 leaks 0" is about that wave, and "wave is 3" about the match.
    size_t start = phrases->next;
    if (phrases_take(phrases, "wave") &&
        phrases_take_term(phrases, TERM_NUMBER, &subject->number) && !phrases_are_spent(phrases)) {
        subject->kind = SUBJECT_WAVE;
    } else {
        phrases->next = start;
        subject->number = 0;
    }
    return true;
}

static bool applies_to(const Property *property, SubjectKind kind) {
    return property->subject == kind ||
           (kind == SUBJECT_MATCH && property->subject == SUBJECT_PLAYER);
}

static const Property *expect_property(Phrases *phrases, SubjectKind kind) {
    for (const Property *property = PROPERTIES; property->name; property++) {
        if (applies_to(property, kind) && phrases_take(phrases, property->name)) {
            return property;
        }
    }
    Buffer wanted = {0};
    const char *before = kind <= SUBJECT_PLAYER ? "a command, or one of " : "one of ";
    for (const Property *property = PROPERTIES; property->name; property++) {
        if (applies_to(property, kind)) {
            buffer_printf(&wanted, "%s%s", wanted.count > 0 ? ", " : before, property->name);
        }
    }
    phrases_complain(phrases, buffer_text(&wanted));
    ARRAY_FREE(&wanted);
    return NULL;
}

bool claim_read(Phrases *phrases, Subject subject, Claim *claim) {
    *claim = (Claim){.subject = subject, .property = expect_property(phrases, subject.kind)};
    if (!claim->property) {
        return false;
    }
    claim->subject.kind = claim->property->subject;
    if (!phrases_take(phrases, "is")) {
        phrases_take(phrases, "are");
    }
    for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++) {
        if (phrases_take(phrases, COMPARISONS[i].id)) {
            claim->comparison = (Comparison)i;
            break;
        }
    }
    if (claim->property->term == TERM_PLAYER) {
        phrases_take(phrases, "player");
    }
    return phrases_expect_term(phrases, claim->property->term, &claim->value);
}

bool claim_holds(const Claim *claim, const World *world) {
    int32_t actual;
    if (!property_read(claim->property, claim->subject, world, &actual)) {
        return false;
    }
    switch (claim->comparison) {
    case COMPARISON_NOT:
        return actual != claim->value;
    case COMPARISON_AT_LEAST:
        return actual >= claim->value;
    case COMPARISON_AT_MOST:
        return actual <= claim->value;
    default:
        return actual == claim->value;
    }
}

char *claim_describe(const Claim *claim, const World *world) {
    Subject subject = claim->subject;
    const char *noun = SUBJECT_NAMES[subject.kind];
    Term term = claim->property->term;
    Buffer text = {0};
    if (subject.kind == SUBJECT_ALLY) {
        buffer_printf(&text, "%s at %d %d ", noun, subject.cell.x, subject.cell.y);
    } else if (subject.kind != SUBJECT_MATCH) {
        buffer_printf(&text, "%s %d ", noun, subject.number + (subject.kind == SUBJECT_PLAYER));
    }
    buffer_printf(&text, "%s: expected %s%s, ", claim->property->name,
                  COMPARISONS[claim->comparison].shown,
                  term_text(term, world->content, claim->value).text);
    int32_t actual;
    if (property_read(claim->property, subject, world, &actual)) {
        buffer_printf(&text, "actual %s", term_text(term, world->content, actual).text);
    } else {
        buffer_printf(&text, "but there is no such %s", noun);
    }
    return buffer_into_text(text);
}
