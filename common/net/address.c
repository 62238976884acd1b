// Addresses to and from text.
#include "common/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "common/base/number.h"
#include "common/wire/request.h"

static bool is_digits(const char *text) {
    return text[strspn(text, "0123456789")] == '\0';
}

// `text` is what follows the host.
static bool parse_port(const char *text, uint16_t *port) {
    int64_t number = DEFAULT_PORT;
    bool ok = !*text || (*text == ':' && is_digits(text + 1) &&
                         number_parse(text + 1, 0, &number) && number <= UINT16_MAX);
    *port = (uint16_t)number;
    return ok;
}

static bool parse_host(const char *start, const char *end, Address *address) {
    for (const char *letter = start; letter < end; letter++) {
        if (*letter <= ' ' || *letter > '~' || strchr("/[]", *letter)) {
            return false;
        }
    }
    int length = snprintf(address->host, sizeof address->host, "%.*s", (int)(end - start), start);
    return (size_t)length < sizeof address->host;
}

bool address_parse(const char *text, Address *address) {
    *address = (Address){0};
    if (*text == '[') {
        const char *end = strchr(text, ']');
        return end && parse_host(text + 1, end, address) && parse_port(end + 1, &address->port);
    }
    const char *colon = strchr(text, ':');
    const char *end = colon && colon == strrchr(text, ':') ? colon : text + strlen(text);
    return !is_digits(text) && parse_host(text, end, address) && parse_port(end, &address->port);
}

AddressText address_format(const Address *address) {
    AddressText result;
    bool brackets = strchr(address->host, ':');
    snprintf(result.text, sizeof result.text, "%s%s%s:%u", brackets ? "[" : "", address->host,
             brackets ? "]" : "", address->port);
    return result;
}

bool address_is_localhost(const Address *address) {
    return strcasecmp(address->host, "localhost") == 0;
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
