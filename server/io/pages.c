// The read-only segments of loaded libraries, dropped from memory.
#include "server/io/pages.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int release_pages(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size;
    (void)unused;
    if (!strstr(library->dlpi_name, "/libcrypto.") && !strstr(library->dlpi_name, "/libssl.")) {
        return 0;
    }
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        uintptr_t first = (start + page - 1) / page * page;
        uintptr_t end = (start + segment->p_memsz) / page * page;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && first < end) {
            madvise((void *)first, end - first, MADV_DONTNEED); // NOLINT(performance-no-int-to-ptr)
        }
    }
    return 0;
}

void pages_release_openssl(void) {
    dl_iterate_phdr(release_pages, NULL);
}
