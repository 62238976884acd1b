// What every program does before anything else.
#pragma once

// Opens /dev/null on any closed standard stream, so that no socket or journal takes its number,
// and turns the signals for a closed peer and a full file into ordinary write errors.
void process_prepare(void);

// Raises the limit on open files as far as it goes, and returns it.
int process_raise_file_limit(void);
