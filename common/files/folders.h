// Where the programs find their data and keep the user's. Each path is released with free().
#pragma once

// `relative` within the shipped data: `data` beside the program, or else the installed
// `../share/breakwater`. The working directory plays no part.
char *folders_data(const char *relative);

// `relative` within $XDG_STATE_HOME/breakwater.
char *folders_state(const char *relative);

// `relative` within $XDG_DATA_HOME/breakwater: the user's packs, and copies of shipped files.
char *folders_own_data(const char *relative);

// `relative` within $XDG_CONFIG_HOME/breakwater.
char *folders_config(const char *relative);
