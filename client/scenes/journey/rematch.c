// Carrying a match's terms over to the next lobby.
#include "client/scenes/journey/steps.h"
#include "common/base/text.h"

Rematch rematch_of(const Viewer *viewer) {
    const Match *match = &viewer->view.match;
    Rematch rematch = {.wanted = true, .difficulty = match->difficulty, .endless = match->endless};
    if (viewer->content) {
        bool offered = (size_t)viewer->map_index < viewer->maps.count;
        TEXT_COPY(rematch.map,
                  offered ? viewer->maps.items[viewer->map_index].name : viewer->content->map.name);
    }
    return rematch;
}

void rematch_propose(const Rematch *rematch, Viewer *viewer) {
    const View *view = &viewer->view;
    if (!rematch->wanted || view->match.phase != PHASE_LOBBY || view_player_count(view) > 1) {
        return;
    }
    for (int32_t map = 0; map < (int32_t)viewer->maps.count; map++) {
        if (text_equal(viewer->maps.items[map].name, rematch->map)) {
            viewer_request(viewer, &(Request){REQUEST_CHOOSE_MAP, .map = map});
            viewer_command(viewer, (Command){COMMAND_DIFFICULTY, .value = rematch->difficulty});
            viewer_command(viewer, (Command){COMMAND_ENDLESS, .value = rematch->endless});
            return;
        }
    }
}
