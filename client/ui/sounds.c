// The sound effects' file names.
#include "client/ui/sounds.h"

#include "common/base/memory.h"

const char *const SOUND_NAMES[] = {
    "click", "hover",    "refuse", "build", "sell",      "upgrade", "coin",  "arrow", "bolt",
    "shot",  "ballista", "fire",   "frost", "lightning", "raise",   "slash", "heavy", "death",
    "leak",  "wave",     "clear",  "boss",  "victory",   "defeat",  "ping",  "chat",  NULL};

_Static_assert(COUNT_OF(SOUND_NAMES) == SOUND_COUNT + 1, "every sound has a name");
