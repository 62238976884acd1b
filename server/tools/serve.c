// `breakwater-server serve`: runs a server until a signal or its operator stops it.
#include "server/io/dedicated.h"
#include "server/tools/subcommands.h"

static void announce(const Dedicated *dedicated) {
    const Listener *listener = &dedicated->server->listener;
    printf("listening on %s\n", address_format(&listener->address).text);
    printf("certificate SHA-256 %s\n", listener->certificate.fingerprint.text);
    if (dedicated->metrics.daemon) {
        printf("metrics on %s\n", address_format(&dedicated->metrics.address).text);
    }
    fflush(stdout);
}

ExitStatus serve_subcommand(Arguments arguments) {
    ExitStatus status;
    if (!config_check_flags(arguments, &status)) {
        return status;
    }
    Errors errors = {0};
    Dedicated *dedicated = dedicated_create(arguments, &errors);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    if (!dedicated) {
        return EXIT_BAD_INPUT;
    }
    announce(dedicated);
    dedicated_run(dedicated);
    return EXIT_DONE;
}
