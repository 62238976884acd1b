// Safe standard streams and signals.
#include "common/files/process.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

void process_prepare(void) {
    int descriptor;
    do {
        descriptor = open("/dev/null", O_RDWR);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) {
        close(descriptor);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
