// The certificate that a server shows: the operator's, or else one of its own making.
#pragma once

#include "common/base/errors.h"
#include "common/net/tls.h"

// In the state folder. It holds the key too, so that the two are saved in one step.
#define OWN_CERTIFICATE_FILE "certificate.pem"

typedef struct {
    bool offered;  // Without it there is no certificate, and only loopback gets in.
    bool required; // Of loopback too.
    // PEM files, NULL if not given. The key may be in the certificate's file.
    const char *certificate_path;
    const char *key_path;
} TlsOptions;

// All zeros is none.
typedef struct {
    SSL_CTX *context;
    Fingerprint fingerprint;
} Certificate;

// Whether or not it succeeds, certificate_deinit follows.
bool certificate_load(Certificate *certificate, const TlsOptions *options, const char *state_folder,
                      Errors *errors);
void certificate_deinit(Certificate *certificate);
