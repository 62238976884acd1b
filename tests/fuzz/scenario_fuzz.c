// Scenarios: read and run. Whatever files one names, it gets the small content.
#include "common/scenario/scenario.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/small_content.h"

static Content *load(ScenarioLoader *loader, const ScenarioFiles *files, Errors *errors) {
    (void)loader;
    (void)files;
    (void)errors;
    return small_content(0, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Errors errors = {0};
    Scenario scenario;
    if (scenario_read(&scenario, (Source){"fuzz", {data, size}}, &(ScenarioLoader){load},
                      &errors)) {
        World world;
        ScenarioResult result = scenario_run(&scenario, FUZZ_EFFORT_MAX, &world, &errors);
        assert(result.passed == (errors.count == 0));
        world_deinit(&world);
        scenario_deinit(&scenario);
    } else {
        assert(errors.count > 0);
    }
    errors_deinit(&errors);
    return 0;
}
