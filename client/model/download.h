// Fetches a replay from a server, a part at a time.
#pragma once

#include "common/wire/viewer.h"

enum {
    DOWNLOAD_BYTES_MAX = 256 << 20
};

typedef enum {
    DOWNLOAD_NONE,
    DOWNLOAD_RUNNING,
    DOWNLOAD_DONE,
    DOWNLOAD_FAILED, // The server's parts made no sense.
} DownloadState;

// All zeros is none. ARRAY_FREE its bytes afterwards.
typedef struct {
    DownloadState state;
    Request request;
    uint64_t size; // 0 until the first part has come.
    Buffer bytes;
} Download;

// The viewer must be connected.
void download_start(Download *download, Viewer *viewer, const char *match, Token token);
// Takes any message.
void download_hear(Download *download, Viewer *viewer, const Message *message);
