// The table of everything that a scenario can ask of a match.
#pragma once

#include "common/scenario/claim.h"

struct Property {
    const char *name;
    SubjectKind subject;
    Term term;
    size_t offset; // Of a cell in the subject's row of the view...
    int32_t (*measure)(const World *world, int32_t slot); // ...unless this works the value out.
};

extern const Property PROPERTIES[]; // Ends with one that has no name.

// Fails if the match has no such subject.
bool property_read(const Property *property, Subject subject, const World *world, int32_t *value);
