// What only tests ask of a view.
#pragma once

#include "common/view/view.h"

static inline bool view_has_enemies(const View *view) {
    ROWS_EACH (enemy, &view->enemies) {
        return true;
    }
    return false;
}
