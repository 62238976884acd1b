// A small content for the readers' tests, of which each test replaces a part.
#pragma once

#include "common/content/content.h"
#include "tests/support/suite.h"

#define FIXTURE_RULES "[rules]\nlives=20\ngold=100\n"
#define FIXTURE_ARCHER "[ally archer]\ncost=50\ndamage=10\nreload=0.8\nrange=2.5\n"

// NULL keeps the fixture's part. Errors name the files "more", "units", "waves" and "map".
typedef struct {
    const char *more; // INI read after the units.
    const char *units;
    const char *waves;
    const char *map;
} Texts;

Content *texts_read(Texts texts, Errors *errors);
// Fails the test if there is an error.
Content *texts_accept(Texts texts);
Hash texts_hash(Texts texts);
// Fails the test unless the errors are as many as the lines of `expected`, and start with them.
void texts_refuse(Texts texts, const char *expected);
// Fails the test unless the canonical texts give the same content again.
void assert_reads_back(const Content *content);
