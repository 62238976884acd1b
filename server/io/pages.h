// Giving back resident memory that only the start needed.
#pragma once

// Linking OpenSSL and loading a key touch megabytes of its code and tables that are not needed
// again. They are unchanged pages of its files, so any that is needed comes back by itself.
void pages_release_openssl(void);
