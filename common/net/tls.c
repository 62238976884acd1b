// OpenSSL, reading from and writing to the caller's memory, so that an idle link holds no buffer.
#include "common/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

struct Tls {
    SSL *ssl;
    BIO_METHOD *method;
    // Those of the call in progress.
    Bytes *input;
    Buffer *output;
    int32_t handshake_messages;
    bool established;
};

// Only a lack of memory fails these calls.
static void require(bool done) {
    if (!done) {
        abort();
    }
}

static int take_input(BIO *bio, char *to, size_t size_max, size_t *size) {
    Tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (tls->handshake_messages > TLS_HANDSHAKE_MESSAGES_MAX) {
        return 0;
    }
    if (!tls->input || tls->input->size == 0) {
        BIO_set_retry_read(bio);
        return 0;
    }
    *size = size_max < tls->input->size ? size_max : tls->input->size;
    memcpy(to, tls->input->data, *size);
    *tls->input = bytes_from(*tls->input, *size);
    return 1;
}

static int give_output(BIO *bio, const char *from, size_t size, size_t *written) {
    Tls *tls = BIO_get_data(bio);
    buffer_append(tls->output, (Bytes){(const uint8_t *)from, size});
    *written = size;
    return 1;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static void count_message(int sent, int version, int type, const void *bytes, size_t size, SSL *ssl,
                          void *tls) {
    (void)version;
    (void)bytes;
    (void)size;
    (void)ssl;
    ((Tls *)tls)->handshake_messages += !sent && type == SSL3_RT_HANDSHAKE;
}

SSL_CTX *tls_context_create(void) {
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    require(context && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION));
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    return context;
}

static Tls *create(SSL_CTX *context) {
    Tls *tls = NEW(Tls);
    tls->ssl = SSL_new(context);
    tls->method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "link");
    require(tls->ssl && tls->method);
    BIO_meth_set_read_ex(tls->method, take_input);
    BIO_meth_set_write_ex(tls->method, give_output);
    BIO_meth_set_ctrl(tls->method, control);
    BIO *bio = BIO_new(tls->method);
    require(bio);
    BIO_set_data(bio, tls);
    SSL_set_bio(tls->ssl, bio, bio);
    SSL_set_msg_callback(tls->ssl, count_message);
    SSL_set_msg_callback_arg(tls->ssl, tls);
    return tls;
}

Tls *tls_accept(SSL_CTX *context) {
    Tls *tls = create(context);
    SSL_set_accept_state(tls->ssl);
    return tls;
}

static bool is_numeric(const char *host) {
    return strchr(host, ':') || host[strspn(host, "0123456789.")] == '\0';
}

Tls *tls_connect(const char *host) {
    SSL_CTX *context = tls_context_create();
    Tls *tls = create(context);
    SSL_CTX_free(context);
    SSL_set_connect_state(tls->ssl);
    if (!is_numeric(host)) {
        char *name = bytes_to_text(bytes_of_text(host));
        SSL_set_tlsext_host_name(tls->ssl, name);
        free(name);
    }
    return tls;
}

void tls_destroy(Tls *tls) {
    if (tls) {
        SSL_free(tls->ssl);
        BIO_meth_free(tls->method);
        free(tls);
    }
}

static SSL *lend(Tls *tls, Bytes *input, Buffer *output) {
    tls->input = input;
    tls->output = output;
    return tls->ssl;
}

// The thread's queue of errors must be emptied before the call, or whatever else has failed on this
// thread is taken for a failure of this connection.
static TlsResult result_of(const Tls *tls, int returned) {
    if (returned == 1) {
        return TLS_DONE;
    }
    int error = SSL_get_error(tls->ssl, returned);
    if (error == SSL_ERROR_WANT_READ) {
        return TLS_WANTING;
    }
    return error == SSL_ERROR_ZERO_RETURN ? TLS_ENDED : TLS_FAILED;
}

TlsResult tls_handshake(Tls *tls, Bytes *input, Buffer *output) {
    ERR_clear_error();
    TlsResult result = result_of(tls, SSL_do_handshake(lend(tls, input, output)));
    tls->established = result == TLS_DONE;
    return result;
}

TlsResult tls_read(Tls *tls, Bytes *input, uint8_t *plain, size_t *size, Buffer *output) {
    ERR_clear_error();
    return result_of(tls, SSL_read_ex(lend(tls, input, output), plain, *size, size));
}

bool tls_write(Tls *tls, Bytes plain, Buffer *output) {
    return SSL_write_ex(lend(tls, NULL, output), plain.data, plain.size, &(size_t){0}) == 1;
}

void tls_end(Tls *tls, Buffer *output) {
    SSL_shutdown(lend(tls, NULL, output));
}

bool tls_is_established(const Tls *tls) {
    return tls->established;
}

bool tls_has_signed(const Tls *tls) {
    return SSL_get_finished(tls->ssl, &(char){0}, 0) > 0;
}

Fingerprint certificate_fingerprint(const X509 *certificate) {
    uint8_t digest[DIGEST_BYTES];
    require(X509_digest(certificate, EVP_sha256(), digest, NULL));
    return fingerprint_of_digest(digest);
}

Fingerprint tls_server_fingerprint(const Tls *tls) {
    return certificate_fingerprint(SSL_get0_peer_certificate(tls->ssl));
}

bool tls_server_is_certified(const Tls *tls, const char *host) {
    X509_STORE *authorities = X509_STORE_new();
    X509_STORE_CTX *check = X509_STORE_CTX_new();
    require(authorities && check && X509_STORE_set_default_paths(authorities) &&
            X509_STORE_CTX_init(check, authorities, SSL_get0_peer_certificate(tls->ssl),
                                SSL_get_peer_cert_chain(tls->ssl)) &&
            X509_STORE_CTX_set_default(check, "ssl_server"));
    X509_VERIFY_PARAM *wanted = X509_STORE_CTX_get0_param(check);
    X509_VERIFY_PARAM_set_auth_level(wanted, 2); // 112 bits, which rules out SHA-1.
    bool certified = (is_numeric(host) ? X509_VERIFY_PARAM_set1_ip_asc(wanted, host)
                                       : X509_VERIFY_PARAM_set1_host(wanted, host, 0)) &&
                     X509_verify_cert(check) == 1;
    X509_STORE_CTX_free(check);
    X509_STORE_free(authorities);
    return certified;
}
