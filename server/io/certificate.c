// Making and loading certificates.
#include "server/io/certificate.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "server/io/pages.h"

// RFC 5280's date for "never". A pin does not expire, and a renewal would only alarm the players.
static const char NEVER[] = "99991231235959Z";

static bool fail(const char *path, const char *action, Errors *errors) {
    unsigned long error = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    return errors_add(errors, (Place){path, 0}, "cannot %s: %s", action,
                      reason ? reason : "OpenSSL gives no reason");
}

static bool name_own(X509 *certificate) {
    X509_NAME *name = X509_NAME_new();
    bool named = name &&
                 X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                            (const uint8_t *)"Breakwater server", -1, -1, 0) &&
                 X509_set_subject_name(certificate, name) &&
                 X509_set_issuer_name(certificate, name);
    X509_NAME_free(name);
    return named;
}

static bool sign_own(X509 *certificate, EVP_PKEY *key) {
    return name_own(certificate) && X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
           X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
           ASN1_TIME_set_string(X509_getm_notAfter(certificate), NEVER) &&
           X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256());
}

static bool make_own(const char *path, Errors *errors) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    X509 *certificate = X509_new();
    BIO *pem = BIO_new(BIO_s_mem());
    bool made = (key && certificate && pem && sign_own(certificate, key) &&
                 PEM_write_bio_X509(pem, certificate) &&
                 PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL)) ||
                fail(path, "make a certificate", errors);
    if (made) {
        char *text = NULL;
        size_t size = (size_t)BIO_get_mem_data(pem, &text);
        made = file_save(path, (Bytes){(const uint8_t *)text, size}, FILE_PRIVATE, errors);
    }
    BIO_free(pem);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made;
}

// Left alone, OpenSSL asks the terminal.
static int give_no_passphrase(char *passphrase, int size, int writing, void *unused) {
    (void)writing;
    (void)unused;
    memset(passphrase, 0, (size_t)size);
    return -1;
}

static bool load(Certificate *certificate, const char *path, const char *key_path, Errors *errors) {
    SSL_CTX *context = certificate->context = tls_context_create();
    SSL_CTX_set_default_passwd_cb(context, give_no_passphrase);
    if (!SSL_CTX_use_certificate_chain_file(context, path)) {
        return fail(path, "read a PEM certificate", errors);
    }
    certificate->fingerprint = certificate_fingerprint(SSL_CTX_get0_certificate(context));
    return (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) &&
            SSL_CTX_check_private_key(context)) ||
           fail(key_path, "read the certificate's key, as PEM with no passphrase", errors);
}

bool certificate_load(Certificate *certificate, const TlsOptions *options, const char *state_folder,
                      Errors *errors) {
    *certificate = (Certificate){0};
    const char *path = options->certificate_path;
    const char *key_path = options->key_path;
    if (!options->offered) {
        return true;
    }
    ERR_clear_error();
    bool loaded;
    if (path) {
        loaded = load(certificate, path, key_path ? key_path : path, errors);
    } else if (key_path) {
        loaded = errors_add(errors, (Place){key_path, 0}, "this key needs its certificate too");
    } else {
        char *own = text_format("%s/" OWN_CERTIFICATE_FILE, state_folder);
        loaded = (file_exists(own) || make_own(own, errors)) && load(certificate, own, own, errors);
        free(own);
    }
    pages_release_openssl();
    return loaded;
}

void certificate_deinit(Certificate *certificate) {
    SSL_CTX_free(certificate->context);
    certificate->context = NULL;
}
