// Listening sockets.
#pragma once

#include <uv.h>

#include "common/net/address.h"

// Returns a socket that listens, or a libuv error. An empty host is every address, IPv4 and IPv6.
int binding_listen(uv_loop_t *loop, const Address *address, Address *bound);
