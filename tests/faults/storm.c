// The faults.
#include "tests/faults/trial.h"

enum {
    DOWNTIME_MS_MAX = 3 * MS_PER_SECOND,
    // Past a viewer's patience, so that some give up on a connection that then comes to life.
    STALL_MS_MAX = VIEWER_SILENCE_MS_MAX + 4 * MS_PER_SECOND,
};

static Actor *anyone(Trial *trial) {
    return trial->cast.items[trial_below(trial, (int32_t)trial->cast.count)];
}

static void reset(Trial *trial) {
    VirtualLink *link = anyone(trial)->client->link;
    if (link) {
        virtual_link_reset(link);
        trial->tallies[TALLY_RESETS]++;
    }
}

// A new network address, say: the client knows at once or only from the silence.
static void sever(Trial *trial) {
    VirtualClient *client = anyone(trial)->client;
    if (client->link) {
        virtual_link_sever(client->link);
        trial->tallies[TALLY_HALF_OPEN]++;
        if (trial_chance(trial, 60)) {
            virtual_client_drop(client, 0);
        }
    }
}

static void stall_pipe(Trial *trial) {
    VirtualLink *link = anyone(trial)->client->link;
    if (link) {
        Pipe *pipe = trial_chance(trial, 50) ? &link->up : &link->down;
        pipe->held_until_ms = trial_within(trial, 1 + trial_below(trial, STALL_MS_MAX));
        trial->tallies[TALLY_STALLS]++;
    }
}

// Its request to join is held up, and arrives after it has joined on another connection.
static void delay_joining(Trial *trial) {
    VirtualClient *client = anyone(trial)->client;
    if (client->viewer.in_room && !client->viewer.leaving && trial->world.running) {
        virtual_client_connect(client);
        virtual_client_step(client);
        VirtualLink *overtaken = client->link;
        virtual_client_connect(client);
        overtaken->up.held_until_ms = trial_within(trial, 5 * MS_PER_SECOND);
    }
}

// It goes with a command unanswered, and for so long that its seat may be given away.
static void go_missing(Trial *trial) {
    VirtualClient *client = anyone(trial)->client;
    if (client->viewer.in_room && !client->viewer.leaving) {
        VirtualLink *link = client->link;
        viewer_command(&client->viewer, (Command){COMMAND_AUTO_START, .value = false});
        buffer_append(&link->up.bytes, buffer_bytes(&client->viewer.outbox));
        virtual_client_hang_up(client, (uint64_t)trial_below(trial, 40 * MS_PER_SECOND));
    }
}

static void stall_server(Trial *trial) {
    trial->world.stalled_until_ms = trial_within(trial, 1 + trial_below(trial, STALL_MS_MAX));
    trial->tallies[TALLY_STALLS]++;
}

// Long enough for a room to fall asleep.
static void black_out_party(Trial *trial) {
    int32_t party = anyone(trial)->party;
    ARRAY_EACH (actor, &trial->cast) {
        if ((*actor)->party == party && (*actor)->client->link) {
            virtual_client_drop((*actor)->client, 4000 + (uint64_t)trial_below(trial, 4000));
        }
    }
}

static void fill_disk(Trial *trial) {
    trial->world.disk.full = true;
    trial->disk_clears_ms = trial_within(trial, 8 * MS_PER_SECOND);
    trial->tallies[TALLY_FULL_DISKS]++;
}

static void note_end(Trial *trial, Ending ending) {
    static const Tally TALLIES[] = {TALLY_STOPS, TALLY_KILLS, TALLY_POWER_CUTS};
    const Counters *counters = &trial->world.lobby.counters;
    if (trial->life_closed != trial->world.lives) {
        trial->tallies[TALLY_LAGS] += counters->viewers_lagged;
    }
    trial->tallies[TALLIES[ending]]++;
    trial->life_closed = trial->world.lives;
    trial->restart_ms = trial_within(trial, DOWNTIME_MS_MAX);
    ledger_close_life(trial, ending);
}

static void kill_in_write(Trial *trial) {
    if (trial->world.running) {
        trial->world.disk.writes_to_live = 1 + trial_below(trial, 12);
    }
}

static void kill_now(Trial *trial) {
    virtual_kill(&trial->world);
}

static void stop(Trial *trial) {
    if (trial->world.running) {
        if (trial_chance(trial, 20)) {
            kill_in_write(trial);
        }
        note_end(trial, virtual_stop(&trial->world) ? ENDING_STOP : ENDING_KILL);
    }
}

static void cut_power(Trial *trial) {
    virtual_cut_power(&trial->world);
    note_end(trial, ENDING_POWER_CUT);
}

// A journal is rightly set aside after RECOVERIES_MAX kills in a row, so there are fewer.
static void restart(Trial *trial) {
    VirtualWorld *world = &trial->world;
    if (trial_chance(trial, 30)) {
        world->disk.writes_to_live = 1 + trial_below(trial, 8);
        virtual_start(world);
        world->disk.writes_to_live = 0;
        trial->tallies[TALLY_KILLS_IN_RECOVERY] += !world->running;
    }
    if (!world->running) {
        virtual_start(world);
    }
    ledger_check_recovery(trial);
}

static void notice_kill(Trial *trial) {
    if (!trial->world.running && trial->life_closed != trial->world.lives) {
        note_end(trial, ENDING_KILL);
    }
}

typedef struct {
    void (*strike)(Trial *trial);
    int32_t interval_seconds; // On average.
} Fault;

static const Fault FAULTS[] = {
    {reset, 3},         {sever, 6},      {stall_pipe, 4},     {black_out_party, 30},
    {stall_server, 50}, {fill_disk, 40}, {kill_in_write, 15}, {kill_now, 60},
    {stop, 40},         {cut_power, 50}, {delay_joining, 20}, {go_missing, 15},
};

void storm_blow(Trial *trial) {
    VirtualWorld *world = &trial->world;
    notice_kill(trial);
    world->disk.full &= world->now_ms < trial->disk_clears_ms;
    if (!world->running && world->now_ms >= trial->restart_ms) {
        restart(trial);
    }
    for (const Fault *fault = FAULTS; fault < FAULTS + COUNT_OF(FAULTS); fault++) {
        if (trial_below(trial, fault->interval_seconds * MS_PER_SECOND / BEAT_MS) == 0) {
            fault->strike(trial);
            notice_kill(trial);
        }
    }
}

void storm_end(Trial *trial) {
    VirtualWorld *world = &trial->world;
    trial->stormy = world->rough = world->disk.full = false;
    world->disk.writes_to_live = 0;
    world->stalled_until_ms = world->now_ms;
    if (!world->running) {
        restart(trial);
    }
    ARRAY_EACH (client, &world->clients) {
        (*client)->offline_until_ms = 0;
    }
    // What is half open stays so, for the two ends to find out.
    ARRAY_EACH (link, &world->links) {
        Pipe *pipes[] = {&(*link)->up, &(*link)->down};
        bool severed = pipes[0]->held_until_ms == NEVER_MS || pipes[1]->held_until_ms == NEVER_MS;
        pipes[0]->held_until_ms = pipes[1]->held_until_ms = severed ? NEVER_MS : 0;
    }
}
