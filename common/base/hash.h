// Hashes that are the same on every machine. They find accidents, and keep no secrets.
#pragma once

#include "common/base/bytes.h"

typedef uint64_t Hash;

typedef struct {
    char text[17];
} HashText;

// XXH3, 64 bits.
Hash hash_bytes(Bytes bytes);
// XXH32 with seed 0.
uint32_t hash_checksum(Bytes bytes);
// Sixteen hexadecimal digits.
HashText hash_format(Hash hash);
