// All that a viewer may know of a match. The rows follow the rules in table.h.
#pragma once

#include "common/view/changes.h"

enum {
    SEATS_MAX = 4,
    NO_SEAT = -1,
    NO_SLOT = -1,
    ALLIES_MAX = 4096,
    ENEMIES_MAX = 65536, // Alive at once; past that the spawner waits.
    MINIONS_MAX = 4096,
    NAME_LETTERS_MAX = 24,
    LAST_LETTER = 0x10FFFF,
    NAME_BYTES = 4 * NAME_LETTERS_MAX + 1,
    SPEED_MAX = 1000,
    TICK_DEADLINE_MAX = 2 * TICKS_MAX,
};

typedef enum {
    PHASE_LOBBY,
    PHASE_BUILD,
    PHASE_BATTLE,
    PHASE_VICTORY,
    PHASE_DEFEAT,
    PHASE_COUNT,
} Phase;

typedef enum {
    PAUSE_NONE,
    PAUSE_ASKED,   // By `pauser`.
    PAUSE_WAITING, // The server restarted, and some seats are still awaited.
} Pause;

typedef struct {
    int32_t lives;
    Phase phase;
    int32_t wave;          // The last one started; 0 before the first.
    Flag spawning;         // Some enemy of a started wave has yet to appear.
    int32_t patience_tick; // If not 0, the ready wait for the others until then.
    int32_t timer_tick;    // If not 0, the next wave starts then by itself.
    int32_t speed;         // Ticks for each thirtieth of a second, in battle.
    Pause pause;
    int32_t pauser;
    int32_t host;
    int32_t difficulty;
    Flag endless;
    int32_t retries;
} Match;

typedef enum {
    SEAT_EMPTY,
    SEAT_PRESENT,
    SEAT_AWAY,    // The connection is lost. The seat is kept, and still gets its share.
    SEAT_AWAITED, // Away because the server restarted.
    SEAT_LEFT,    // Its allies fight on. Whoever takes it next gets them, and its gold.
} SeatStatus;

typedef enum {
    MODE_IDLE,
    MODE_SELECT,
    MODE_PLACE,
    MODE_REMOVE,
    MODE_ASK,
    MODE_COUNT,
} SeatMode;

typedef enum {
    VOTE_NONE,
    VOTE_RESUME,
    VOTE_RETRY,
    VOTE_RESIGN,
} Vote;

typedef struct {
    int32_t gold;
    int32_t earned; // From bounties, rewards and bonuses.
    SeatMode mode;
    Flag ready;
    SeatStatus status;
    Flag bot;  // Played by the server; it has no vote.
    Flag idle; // Kept the others waiting, so nothing waits for it until its next command.
    Flag auto_start;
    int32_t speed_limit; // If not 0, it slowed this wave down to that.
    Vote vote;
    int32_t sold_kills; // Of the allies that it has sold.
    int32_t sold_damage;
} Seat;

typedef struct {
    int32_t letters[NAME_LETTERS_MAX]; // Code points, then zeros.
} Name;

typedef struct {
    Flag present;
    int32_t kills;
    int32_t damage; // Brought up to date at each kill and when the roads are clear.
    int32_t kind;
    int32_t owner;
    Cell cell;
    Targeting targeting;
    int32_t undoable; // How many of its purchases were made since the last wave ended.
} Ally;

typedef enum {
    STATUS_SLOWED = 1,
    STATUS_BURNING = 2,
    STATUS_WEAKENED = 4,
    STATUS_ALL = 7,
} EnemyStatus;

// A trajectory, so that walking changes nothing. One that is removed at the end of its road leaked;
// any other died, unless the match is being retried.
typedef struct {
    Flag present;
    int32_t wounds; // The percentage of its health that is gone, rounded up.
    int32_t kind;
    int32_t road;
    int32_t speed; // Units of distance a tick.
    int32_t start_tick;
    int32_t start_distance;
    int32_t status; // EnemyStatus bits.
    Flag boss;
} Enemy;

typedef struct {
    Flag present;
    int32_t ally; // The slot of the one that raised it.
    Point point;
} Minion;

// Wave N is in slot N - 1, once started.
typedef struct {
    Flag present;
    int32_t gold; // What the team earned from it.
    int32_t leaks;
    int32_t lives_lost;
    int32_t start_tick;
} WaveRecord;

typedef TABLE_OF(const Ally) Allies;

// A Change's `table`.
typedef enum {
    TABLE_MATCH,
    TABLE_SEATS,
    TABLE_NAMES,
    TABLE_ALLIES,
    TABLE_ENEMIES,
    TABLE_MINIONS,
    TABLE_WAVES,
} ViewTable;

// All zeros is an empty view. Its rows change through edits.h, or by a Change.
typedef struct {
    int32_t tick;
    Match match;
    Seat seats[SEATS_MAX];
    Allies allies;
    TABLE_OF(const Enemy) enemies;
    TABLE_OF(const Minion) minions;
    TABLE_OF(const WaveRecord) waves;
    Name names[SEATS_MAX];
} View;

// Lists of words that end with NULL.
extern const char *const PHASE_NAMES[];
extern const char *const MODE_NAMES[];

// Each row's maxima, for other states that hold such rows.
extern const Match MATCH_MAXIMA;
extern const Seat SEAT_MAXIMA;
extern const Ally ALLY_MAXIMA;

Tables view_tables(const View *view);

// Appends a full snapshot: the changes from an empty view.
void view_describe(const View *view, Words *changes);

// These check all that they are given, so afterwards every kind, road, cell and seat in the view
// exists. A failure leaves a view that is safe but wrong.
bool view_apply_change(View *view, const Content *content, const Change *change);
bool view_apply(View *view, const Content *content, WordSpan changes);

bool view_equal(const View *a, const View *b);
void view_copy(View *to, const View *from);
// Releases the memory and leaves an empty view.
void view_clear(View *view);
