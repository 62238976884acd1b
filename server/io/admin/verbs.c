// The table of the operator's verbs.
#include "server/io/admin/verbs.h"

#include "common/base/text.h"
#include "server/io/admin/status.h"
#include "server/io/json.h"

struct Asking {
    Dedicated *dedicated;
};

static const Verb VERBS[] = {{"status", NULL, NULL, false}};

const Verb *verbs_find(const char *name) {
    return text_equal(name, VERBS[0].name) ? VERBS : NULL;
}

bool verbs_answer(AdminSocket *socket, Bytes request, Buffer *answer) {
    (void)request;
    status_write(CONTAINER_OF(socket, Dedicated, admin), answer);
    return false;
}
