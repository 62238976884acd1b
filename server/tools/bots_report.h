// What a swarm of bots saw.
#pragma once

#include "server/tools/swarm.h"

// Prints it. Fails if a bot was turned away or lost its server, or a checksum did not match.
ExitStatus bots_report(const Swarm *swarm, bool json);
