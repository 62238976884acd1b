// One seed of the fault simulation: a cast plays through a storm of faults and then a calm, while a
// ledger notes what the server has promised. At the end the recordings are audited against it.
#pragma once

#include "tests/support/virtual_world.h"

#define PASSWORD_MARKER "~password~"
#define CHAT_MARKER "~chat~"

enum {
    BEAT_MS = 100 // The cast and the storm act this often.
};

// What the trials have met with, to show that they test something.
typedef enum {
    TALLY_KILLS,
    TALLY_KILLS_IN_RECOVERY,
    TALLY_STOPS,
    TALLY_POWER_CUTS,
    TALLY_HOLES,
    TALLY_FULL_DISKS,
    TALLY_RESETS,
    TALLY_HALF_OPEN,
    TALLY_STALLS,
    TALLY_LAGS,
    TALLY_RESENDS,
    TALLY_SLEEPS,
    TALLY_SPLITS,
    TALLY_MAP_CHANGES,
    TALLY_BOTS,
    TALLY_PAUSES,
    TALLY_RETRIES,
    TALLY_VIEWS,
    TALLY_COMMANDS,
    TALLY_COMMANDS_LOST,
    TALLY_RECORDINGS,
    TALLY_COUNT,
} Tally;

typedef struct Actor Actor;

struct Actor {
    VirtualClient *client;
    char name[NAME_BYTES];
    JoinIntent intent;
    char room[ROOM_BYTES];
    const Actor *inviter; // If set, it goes wherever that one has gone.
    int32_t party;
    bool builds;
    uint64_t arrives_ms;
    uint64_t starts_ms; // It is not ready before.
    uint64_t leaves_ms;

    bool arrived;
    bool gone;
    uint64_t seen_ms;   // When it last heard from its room.
    bool may_lose_seat; // It was away too long, or a loss within the bounds took its joining.
};

// How far a match had come at some moment. All zeros is before it began.
typedef struct {
    int32_t tick;
    Match match;
    int32_t last_commands[SEATS_MAX];
    Name players[SEATS_MAX];
} Standing;

// A server's end that was allowed to take a match back as far as `floor`.
typedef struct {
    int32_t life;
    Standing floor;
} Loss;

typedef struct {
    MatchId id;
    bool was_over;
    bool lost_power;
    Standing latest;
    Standing stored;  // The latest at which the players had no warning of a full disk.
    Standing durable; // Just before the latest wave whose sync has had time to finish.
    Standing syncing; // It becomes `durable` at `synced_ms`, unless that is 0.
    uint64_t synced_ms;
    ARRAY(Loss) losses;

    // What the next start must bring back, if `is_owed`.
    bool is_owed;
    Standing owed;
    int32_t ticks_spared;
} Account;

typedef struct {
    VirtualWorld world;
    ARRAY(Actor *) cast;
    ARRAY(Account) ledger;
    bool stormy;
    uint64_t restart_ms;
    uint64_t disk_clears_ms;
    int32_t life_closed; // The last one whose end is in the ledger.
    uint64_t *tallies;
    Errors *failures;
} Trial;

// Adds to the TALLY_COUNT tallies. After a failure, it prints the server's log.
void trial_run(uint64_t seed, uint64_t *tallies, Errors *failures);

// For the parts of a trial.
#define TRIAL_FAIL(trial, subject, ...) \
    errors_add((trial)->failures, (Place){subject, 0}, __VA_ARGS__)

static inline int32_t trial_below(Trial *trial, int32_t limit) {
    return random_below(&trial->world.random, limit);
}

static inline bool trial_chance(Trial *trial, int32_t percent) {
    return random_chance(&trial->world.random, percent);
}

// A moment less than `ms` from now.
static inline uint64_t trial_within(Trial *trial, int32_t ms) {
    return trial->world.now_ms + (uint64_t)trial_below(trial, ms);
}

void cast_gather(Trial *trial, int32_t storm_ms);
// Returns whether anyone is still about.
bool cast_act(Trial *trial);

void storm_blow(Trial *trial);
// Mends the network and the disk, and has the server running.
void storm_end(Trial *trial);

typedef enum {
    ENDING_STOP,
    ENDING_KILL,
    ENDING_POWER_CUT,
} Ending;

Standing standing_of(const World *world);
void ledger_watch(VirtualWorld *world);
// NULL if the server never survived a moment with that match.
Account *ledger_find(const Trial *trial, const char *match);
bool ledger_is_finished(Trial *trial, const Account *account);
void ledger_close_life(Trial *trial, Ending ending);
void ledger_check_recovery(Trial *trial);

void audit(Trial *trial);
