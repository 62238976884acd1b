// What a theatre makes of each change. Only theatre.c calls these.
#pragma once

#include "client/model/theatre.h"

#define LONG_AGO_S (-1000.0)

// Takes a change that the view is about to take.
void sights_hear(Theatre *theatre, const Change *change);
void sights_expire(Theatre *theatre);
// Brings the allies on show into line with `allies`.
void sights_muster_allies(Theatre *theatre, const Allies *allies);
// Announces a wave's start or end, or the outcome.
void sights_herald(Theatre *theatre);
