// From an address to a socket that listens on it.
#include "server/io/binding.h"

#include <unistd.h>

#include "common/base/number.h"

// Returns the socket or a libuv error. A libuv handle could not try a second family.
static int bind_to(const struct addrinfo *address) {
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor < 0) {
        return uv_translate_sys_error(errno);
    }
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int));
    if (address->ai_family == AF_INET6) {
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){false}, sizeof(int));
    }
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) < 0 ||
        listen(descriptor, SOMAXCONN) < 0) {
        int status = uv_translate_sys_error(errno);
        close(descriptor);
        return status;
    }
    return descriptor;
}

static bool is_missing_here(int status) {
    return status == UV_EAFNOSUPPORT || status == UV_EADDRNOTAVAIL;
}

// To the first of its addresses that this machine has.
static int bind_host(uv_loop_t *loop, const char *host, uint16_t port) {
    uv_getaddrinfo_t lookup = {0};
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int result = uv_getaddrinfo(loop, &lookup, NULL, host, number_format(port, 0).text, &hints);
    for (const struct addrinfo *next = lookup.addrinfo; next; next = next->ai_next) {
        result = bind_to(next);
        if (!is_missing_here(result)) {
            break;
        }
    }
    uv_freeaddrinfo(lookup.addrinfo);
    return result;
}

int binding_listen(uv_loop_t *loop, const Address *address, Address *bound) {
    const char *host = address_is_localhost(address) ? "127.0.0.1" : address->host;
    int descriptor = bind_host(loop, *host ? host : "::", address->port);
    if (!*host && is_missing_here(descriptor)) {
        descriptor = bind_host(loop, "0.0.0.0", address->port);
    }
    struct sockaddr_storage name = {0};
    if (descriptor >= 0) {
        getsockname(descriptor, (struct sockaddr *)&name, &(socklen_t){sizeof name});
    }
    *bound = address_of_socket((struct sockaddr *)&name);
    return descriptor;
}
