// The name under which an address is limited and banned.
#pragma once

#include <sys/socket.h>

#include "server/core/origins.h"

OriginName origin_of(struct sockaddr_storage peer);
// An address in digits; an IPv6 one may end in /64.
bool origin_parse(const char *text, OriginName *origin);
