// Putting a replay together from a server's parts, and memos from their bytes.
#include "client/model/download.h"
#include "client/model/memo.h"
#include "tests/support/suite.h"

static Download download;
static Viewer viewer;

static void start(void) {
    download_start(&download, &viewer, "20260101-000000-00000000", (Token){{1}});
}

static void finish(void) {
    ARRAY_FREE(&download.bytes);
}

SUITE(download, .init = start, .fini = finish);

static DownloadState hear(uint64_t offset, uint64_t size, const char *text) {
    download_hear(&download, &viewer,
                  &(Message){MESSAGE_REPLAY_PART, .replay = {offset, size, bytes_of_text(text)}});
    return download.state;
}

Test(download, ends_though_the_journal_keeps_growing) {
    cr_assert_eq(hear(0, 4, "ab"), DOWNLOAD_RUNNING);
    cr_assert_eq(download.request.replay.offset, 2);
    cr_assert_eq(hear(2, 9, "cd"), DOWNLOAD_DONE);
    cr_assert_str_eq(buffer_text(&download.bytes), "abcd");
}

Test(download, starts_again_when_the_journal_becomes_the_replay) {
    hear(0, 9, "ab");
    cr_assert_eq(hear(2, 3, "z"), DOWNLOAD_RUNNING);
    cr_assert_eq(download.request.replay.offset, 0);
    cr_assert_eq(hear(0, 3, "xyz"), DOWNLOAD_DONE);
    cr_assert_str_eq(buffer_text(&download.bytes), "xyz");
}

Test(download, refuses_parts_that_are_empty_misplaced_or_of_too_large_a_file) {
    cr_assert_eq(hear(0, 9, ""), DOWNLOAD_FAILED);
    start();
    cr_assert_eq(hear(1, 9, "a"), DOWNLOAD_FAILED);
    start();
    cr_assert_eq(hear(0, DOWNLOAD_BYTES_MAX + 1, "a"), DOWNLOAD_FAILED);
}

Test(download, a_memo_keeps_any_text_and_is_refused_when_cut_short) {
    Memo memo = {MEMO_TICKET, .ticket.join = {.room = "#a ; b = [c]", .token = {{7}}}};
    Buffer bytes = {0};
    memo_write(&memo, &bytes);
    Memo read;
    for (size_t size = 0; size < bytes.count; size++) {
        cr_assert_not(memo_read((Bytes){bytes.items, size}, &read));
    }
    cr_assert(memo_read(buffer_bytes(&bytes), &read));
    cr_assert_str_eq(read.ticket.join.room, memo.ticket.join.room);
    cr_assert_eq(memo_id(&read), memo_id(&memo));
    ARRAY_FREE(&bytes);
}
