// A match on a server, as a player is shown it. The battle plays a little behind, so that it is
// smooth; allies, gold and votes come from the viewer's latest view, so that they answer at once.
#pragma once

#include "client/model/company.h"
#include "client/model/play_clock.h"
#include "client/model/theatre.h"
#include "common/wire/viewer.h"

typedef struct {
    Refusal refusal;
    double at_s;
} Refused;

// All zeros is none.
typedef struct {
    Theatre theatre; // Open from the viewer's first content on.
    PlayClock clock;
    Company company;
    Refused refused; // The last command that was.
    double now_s;
} LiveMatch;

// Takes every event of the viewer, which must outlive the match.
void live_match_hear(LiveMatch *live, const Viewer *viewer, const ViewerEvent *event, double now_s);
// Once a frame, whatever is on the screen.
void live_match_advance(LiveMatch *live, double now_s);
// Also for a command that the client can tell would be refused.
void live_match_refuse(LiveMatch *live, Refusal refusal);
void live_match_deinit(LiveMatch *live);
