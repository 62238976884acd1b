// Hashes, on xxHash.
#include "common/base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

_Static_assert(XXH_VERSION_NUMBER >= 800, "XXH3 gave other hashes before xxHash 0.8");

Hash hash_bytes(Bytes bytes) {
    return XXH3_64bits(bytes.data, bytes.size);
}

uint32_t hash_checksum(Bytes bytes) {
    return XXH32(bytes.data, bytes.size, 0);
}

HashText hash_format(Hash hash) {
    HashText result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}
