// The servers that this user has met, and the certificate that each had: a text file with a line
// `HOST:PORT CERTIFICATE IDENTITY` for each.
#pragma once

#include "common/base/errors.h"
#include "common/net/address.h"
#include "common/net/tls.h"

// In the user's config folder.
#define PINS_FILE "known_servers"

typedef struct {
    Fingerprint certificate; // The last one accepted.
    // The first one accepted. Tokens are bound to this, so that they outlive a renewal.
    Fingerprint identity;
} Pin;

typedef enum {
    PIN_ACCEPTED,
    PIN_CHANGED,
    PIN_FILE_FAILED,
} PinVerdict;

// Accepts, and pins, a server that is new, or has the certificate that it had, or one that an
// authority vouches for. Sets `pin` to what the file then holds. Any other verdict adds an error.
PinVerdict pins_judge(const char *path, const Address *server, const Tls *tls, Pin *pin,
                      Errors *errors);

// Adds or replaces the server's line, and keeps all the others.
bool pins_save(const char *path, const Address *server, const Pin *pin, Errors *errors);
