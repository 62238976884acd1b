// The coming waves as a few columns of like enemies, and estimates of what an ally does to each.
#pragma once

#include "common/bot/survey.h"

enum {
    THREATS_MAX = 8,
    // The harm that just kills a whole column.
    HARM_LETHAL = 1 << 20,
};

// The most pressing column of one kind of enemy. Bosses count as a kind of their own.
typedef struct {
    const EnemyKind *kind;
    bool boss;
    int32_t health;
    int32_t speed_centi;
    int32_t count;
    int32_t spacing_centi; // From one to the next, were they all on one road.
    int32_t urgency;       // 1 to 100: how soon it comes.
    int64_t pressure;      // How hard it is to stop, to compare columns by.
} Threat;

typedef struct {
    Threat items[THREATS_MAX];
    int32_t count;
    int32_t road_count;
} Threats;

// Reads the waves from number `first` on.
void threats_read(Threats *threats, const View *view, const Content *content, int32_t first);

// The share of one enemy's health that a hit takes, with all that follows from it, such as burning.
int32_t threat_bite(const Threat *threat, const AllyKind *ally);
// The share of the column's health that the ally takes while it passes, given that bite.
int32_t threat_harm(const Threat *threat, int32_t road_count, const AllyKind *ally, int32_t bite,
                    const Cover *cover);
// The percentage of the enemies near the ally that bear an affliction which lasts `lasting_ms`.
int32_t threat_afflicted(const Threat *threat, int32_t road_count, const AllyKind *ally,
                         int32_t lasting_ms);
