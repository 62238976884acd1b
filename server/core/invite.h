// The code that a private room is found by.
#pragma once

#include "common/wire/message.h"

// The invite code that these random bits make.
void invite_make(char invite[INVITE_BYTES], uint64_t random);
// Whether `text` is an invite code, in any case and with or without its #; if so, `invite` gets its
// usual spelling.
bool invite_parse(const char *text, char invite[INVITE_BYTES]);
