// Origins from sockets and from text.
#include "server/io/origin.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "common/base/text.h"
#include "common/net/address.h"

OriginName origin_of(struct sockaddr_storage peer) {
    const struct sockaddr *address = (const struct sockaddr *)&peer;
    OriginName origin = {.is_loopback = address_is_loopback(address)};
    bool is_subnet = !origin.is_loopback && strchr(address_of_socket(address).host, ':');
    if (is_subnet) {
        memset(((struct sockaddr_in6 *)&peer)->sin6_addr.s6_addr + 8, 0, 8);
    }
    snprintf(origin.text, sizeof origin.text, "%.44s%s", address_of_socket(address).host,
             is_subnet ? "/64" : "");
    return origin;
}

bool origin_parse(const char *text, OriginName *origin) {
    union {
        struct sockaddr_storage any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } address = {0};
    size_t length = strlen(text) - (text_ends_with(text, "/64") ? strlen("/64") : 0);
    char *host = text_format("%.*s", (int)length, text);
    if (inet_pton(AF_INET, text, &address.four.sin_addr) == 1) {
        address.any.ss_family = AF_INET;
    } else if (inet_pton(AF_INET6, host, &address.six.sin6_addr) == 1) {
        address.any.ss_family = AF_INET6;
    }
    free(host);
    *origin = origin_of(address.any);
    return address.any.ss_family != AF_UNSPEC;
}
