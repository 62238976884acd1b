// Asking for a replay's parts, and putting them together.
#include "client/model/download.h"

#include "common/base/text.h"

static void ask(Download *download, Viewer *viewer) {
    download->request.replay.offset = download->bytes.count;
    viewer_request(viewer, &download->request);
}

void download_start(Download *download, Viewer *viewer, const char *match, Token token) {
    ARRAY_FREE(&download->bytes);
    *download = (Download){DOWNLOAD_RUNNING, .request = {REQUEST_REPLAY, .replay.token = token}};
    TEXT_COPY(download->request.replay.match, match);
    ask(download, viewer);
}

void download_hear(Download *download, Viewer *viewer, const Message *message) {
    if (download->state != DOWNLOAD_RUNNING || message->kind != MESSAGE_REPLAY_PART) {
        return;
    }
    // While others stay in the room the server sends its journal, which may grow, and shrinks once:
    // into the finished replay.
    if (message->replay.size < download->size) {
        download->size = download->bytes.count = 0;
        ask(download, viewer);
        return;
    }
    download->size = download->size ? download->size : message->replay.size;
    if (download->size > DOWNLOAD_BYTES_MAX || message->replay.bytes.size == 0 ||
        message->replay.offset != download->bytes.count) {
        download->state = DOWNLOAD_FAILED;
        return;
    }
    buffer_append(&download->bytes, message->replay.bytes);
    if (download->bytes.count >= download->size) {
        download->state = DOWNLOAD_DONE;
    } else {
        ask(download, viewer);
    }
}
