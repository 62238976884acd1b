// Addresses as people write them: HOST, HOST:PORT, [IPv6]:PORT or a bare IPv6 address.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct {
    char host[256];
    uint16_t port;
} Address;

typedef struct {
    char text[272];
} AddressText;

// The port is DEFAULT_PORT unless given. An empty host, as in ":7420", is left empty. A number
// alone is refused: it was meant as a port, but would be looked up as an address.
bool address_parse(const char *text, Address *address);
AddressText address_format(const Address *address);
// That name is never looked up: a system may have no entry for it, and would then ask the network.
bool address_is_localhost(const Address *address);

// In digits. An IPv4 peer of an IPv6 socket is given as IPv4.
Address address_of_socket(const struct sockaddr *socket_address);
bool address_is_loopback(const struct sockaddr *socket_address);
