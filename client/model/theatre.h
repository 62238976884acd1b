// Plays a match's changes at any pace, and turns them into things to show and hear. The changes
// may come from a server (live_match.h), a replay or a world in this process:
//
//     theatre_open_replay(theatre, replay);       theatre_open(theatre, content, &world->view);
//     theatre_seek(theatre, tick);                theatre_follow(theatre, news); // each step
//     theatre_play(theatre, tick, step_s);        theatre_play(theatre, tick, step_s);
#pragma once

#include "client/model/shots.h"
#include "common/replay/playback.h"
#include "common/sim/world.h"

enum {
    SIGHTS_MAX = 384
};

typedef enum {
    SIGHT_PROJECTILE, // unit: the ally's kind
    SIGHT_IMPACT,     // Likewise.
    SIGHT_CRITICAL,
    SIGHT_DEATH, // unit: the enemy's kind. Before `start_s` it reels, awaiting the projectile.
    SIGHT_LEAK,  // Likewise; amount: the lives that it costs.
    SIGHT_COIN,  // amount: the bounty
    SIGHT_DUST,
    SIGHT_UPGRADE,
    SIGHT_KIND_COUNT,
} SightKind;

// Something that passes. Its times are the theatre's.
typedef struct {
    SightKind kind;
    double start_s;
    double end_s;
    Point from;
    Point at;
    int32_t unit;
    int32_t slot; // Of the enemy that is `at`.
    int32_t amount;
    bool flying; // What stands `at` is in the air.
    bool boss;
    bool leftwards;
} Sight;

// What the view does not say about a figure. Times long past are negative.
typedef struct {
    double arrived_s;
    double struck_s; // When it last attacked; for an enemy, when it was last hit.
    bool leftwards;
} Stance;

typedef ARRAY(Stance) Stances;

typedef enum {
    HERALD_NONE,
    HERALD_WAVE,
    HERALD_BOSS_WAVE,
    HERALD_CLEARED,
} HeraldKind;

typedef struct {
    HeraldKind kind;
    int32_t wave;
    double at_s;
} Herald;

// All zeros is a closed theatre. Read freely; change only through the functions.
typedef struct {
    Content *content;
    Playback playback; // Its timeline is used whether or not there is a replay.
    double tick;       // The view's, and the fraction that has passed since.
    double now_s;      // Runs through pauses, and faster in a fast match.

    // If not NULL, a newer view, whose allies are shown in place of the played ones.
    const View *latest;
    Allies allies; // The ones to show.

    Stances ally_stances; // Each by slot; see theatre_stance.
    Stances enemy_stances;
    Stances minion_stances;
    ARRAY(Sight) sights;
    Herald herald;   // The last turn that the match took.
    double leaked_s; // When the house was last struck.
    uint32_t cues;   // A bit for each Sound since theatre_take_cues.

    Match heralded;
} Theatre;

// Each closes the theatre first, and retains the content. The replay must outlive it.
void theatre_open(Theatre *theatre, Content *content, const View *view);
bool theatre_open_replay(Theatre *theatre, const Replay *replay);
void theatre_close(Theatre *theatre);

// Queues what a world in this process has done since the last call.
void theatre_follow(Theatre *theatre, const Feed *news);

// Plays forwards to `tick`, or as far as is known, while `step_s` of real time pass. Fails on
// changes that make no sense.
bool theatre_play(Theatre *theatre, double tick, double step_s);
// Goes to any tick of a replay, in silence.
bool theatre_seek(Theatre *theatre, int32_t tick);

static inline const View *theatre_view(const Theatre *theatre) {
    return &theatre->playback.timeline.view;
}

// How far along its road an enemy of the view is now.
int32_t theatre_distance(const Theatre *theatre, const Enemy *enemy);
// Whether one that has come this far faces left. Walking up or down, it keeps its last facing.
bool road_faces_left(const Road *road, int32_t distance);
Stance theatre_stance(const Stances *stances, int32_t slot);

void theatre_cue(Theatre *theatre, Sound cue);
uint32_t theatre_take_cues(Theatre *theatre);
