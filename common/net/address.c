// Addresses to and from text.
#include "common/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "common/base/number.h"
#include "common/wire/request.h"

bool address_parse(const char *text, Address *address) {
    *address = (Address){.port = DEFAULT_PORT};
    const char *host = text;
    const char *end = strchr(text, ':');
    if (*text == '[') {
        host = text + 1;
        end = strchr(text, ']');
        if (!end) {
            return false;
        }
    } else if (!end || end != strrchr(text, ':')) {
        end = text + strlen(text);
    }
    const char *rest = end + (*end == ']');
    int64_t port = DEFAULT_PORT;
    if (*rest && (*rest != ':' || rest[1 + strspn(rest + 1, "0123456789")] ||
                  !number_parse(rest + 1, 0, &port) || port > UINT16_MAX)) {
        return false;
    }
    size_t length = (size_t)(end - host);
    for (size_t i = 0; i < length; i++) {
        if (host[i] <= ' ' || host[i] > '~' || strchr("/[]", host[i])) {
            return false;
        }
    }
    if (length >= sizeof address->host || *text == '\0') {
        return false;
    }
    memcpy(address->host, host, length);
    address->port = (uint16_t)port;
    return true;
}

AddressText address_format(const Address *address) {
    AddressText result;
    bool brackets = strchr(address->host, ':');
    snprintf(result.text, sizeof result.text, "%s%s%s:%u", brackets ? "[" : "", address->host,
             brackets ? "]" : "", address->port);
    return result;
}

Address address_of_socket(const struct sockaddr *socket_address) {
    Address address = {0};
    if (socket_address->sa_family == AF_INET) {
        const struct sockaddr_in *four = (const struct sockaddr_in *)(const void *)socket_address;
        inet_ntop(AF_INET, &four->sin_addr, address.host, sizeof address.host);
        address.port = ntohs(four->sin_port);
    } else if (socket_address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)(const void *)socket_address;
        bool mapped = IN6_IS_ADDR_V4MAPPED(&six->sin6_addr);
        inet_ntop(mapped ? AF_INET : AF_INET6, six->sin6_addr.s6_addr + (mapped ? 12 : 0),
                  address.host, sizeof address.host);
        address.port = ntohs(six->sin6_port);
    }
    return address;
}

bool address_is_loopback(const struct sockaddr *socket_address) {
    Address address = address_of_socket(socket_address);
    return strncmp(address.host, "127.", 4) == 0 || strcmp(address.host, "::1") == 0;
}
