// Going back, after a defeat, to the last moment at which the roads were clear. Ticks go on.
#pragma once

#include "common/sim/world.h"

void retry_save(World *world);
void retry_restore(World *world);
