// Two small maps and a few units.
#include "tests/support/small_content.h"

#include <assert.h>

static const char UNITS[] =
    "[rules]\nlives = 6\ngold = 400\nsell_refund = 50\nwave_reward = 40\npatience = 5\n"
    "[enemy goblin]\nhealth = 10\nspeed = 2\nbounty = 4\n"
    "[enemy ogre]\nhealth = 40\nspeed = 1.5\nbounty = 8\nlives = 4\n"
    "[ally archer]\ncost = 50\ndamage = 10\nreload = 0.5\nrange = 3\n"
    "[upgrade longbow]\nfrom = archer\ncost = 40\ndamage = 20\n"
    "[ally wizard]\ncost = 80\ndamage = 10\nreload = 1\nrange = 3\nslow = 40\nslow_time = 1\n";

static const char WAVES[] = "goblin ogre delay\n4 0 900\n6 1 700\n6 2 700\n8 2 600\n8 3 600\n";

static const char *const MAPS[SMALL_MAPS] = {
    "name = Lane\n0222222220\n1111111114\n0222222224\n3333333334\n0222222220\n",
    "name = Bend\n11111220\n22221220\n02221114\n",
};

Content *small_content(int32_t map, const char *waves) {
    Errors errors = {0};
    Content *content =
        content_read_texts(bytes_of_text(UNITS), bytes_of_text(waves ? waves : WAVES),
                           bytes_of_text(MAPS[map]), &errors);
    errors_print(&errors, stderr);
    assert(content);
    return content;
}
