// An Archive made of memo files, replay folders and libuv's worker threads.
#include "client/platform/home_archive.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "client/platform/memo_files.h"
#include "client/platform/uplink.h"
#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/folders.h"
#include "common/replay/playback.h"

typedef struct {
    Archive archive;
    MemoFiles memos;
    uv_loop_t loop;
} HomeArchive;

typedef struct {
    Reading reading;
    uv_work_t work;
    char *path;
    bool released;
} ReadingJob;

static HomeArchive *home_of(Archive *archive) {
    return CONTAINER_OF(archive, HomeArchive, archive);
}

static void list(Archive *archive, MemoKind kind, Memos *memos) {
    memo_files_list(&home_of(archive)->memos, kind, memos);
}

static bool hold(Archive *archive, const Memo *ticket) {
    return memo_files_hold(&home_of(archive)->memos, ticket);
}

// Downloads are in folder 0, and each solo server's own are in the folder of its number.
static char *replay_folder(int32_t number) {
    char *parent = number > 0 ? uplink_solo_folder(number) : folders_state("player");
    char *folder = text_format("%s/replays", parent);
    free(parent);
    return folder;
}

// A match's id, and so its file's name, starts with the time.
static int newest_first(const void *a, const void *b) {
    return strcmp(path_name(*(char *const *)b), path_name(*(char *const *)a));
}

static ReplayPaths list_replays(void) {
    Paths paths = {0};
    Errors absent = {0};
    for (int32_t number = 0; number <= SOLO_FOLDERS_MAX; number++) {
        char *folder = replay_folder(number);
        folder_list(folder, REPLAY_ENDING, &paths, &absent);
        free(folder);
    }
    errors_deinit(&absent);
    if (paths.count > 0) {
        qsort(paths.items, paths.count, sizeof *paths.items, newest_first);
    }
    return (ReplayPaths){paths.items, paths.count, paths.capacity};
}

static PathText replay_path(const Ticket *ticket) {
    PathText path;
    char *folder = replay_folder(ticket->solo_folder);
    snprintf(path.text, sizeof path.text, "%s/%s" REPLAY_ENDING, folder, ticket->match);
    free(folder);
    return path;
}

bool replay_file_open(Replay *replay, const char *path, Errors *errors) {
    Buffer bytes = {0};
    bool opened = file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, errors) &&
                  replay_open(replay, (Source){path, buffer_bytes(&bytes)}, errors);
    ARRAY_FREE(&bytes);
    return opened;
}

static bool delete_replay(const char *path, Errors *errors) {
    return unlink(path) == 0 || errno == ENOENT ||
           errors_add(errors, (Place){path, 0}, "%s", strerror(errno));
}

static void read_on_worker(uv_work_t *work) {
    ReadingJob *job = CONTAINER_OF(work, ReadingJob, work);
    Reading *reading = &job->reading;
    if (!replay_file_open(&reading->replay, job->path, &reading->errors)) {
        return;
    }
    struct stat file;
    reading->date = reading->replay.label.created;
    if (reading->date == 0 && stat(job->path, &file) == 0) {
        reading->date = (uint64_t)file.st_mtime;
    }
    Playback playback = {.replay = &reading->replay};
    if (playback_seek(&playback, reading->replay.ticks)) {
        view_copy(&reading->ending, &playback.timeline.view);
    } else {
        errors_add(&reading->errors, (Place){job->path, 0}, "its last snapshots make no sense");
    }
    playback_deinit(&playback);
}

static void destroy_job(ReadingJob *job) {
    replay_close(&job->reading.replay);
    view_clear(&job->reading.ending);
    errors_deinit(&job->reading.errors);
    free(job->path);
    free(job);
}

static void on_read(uv_work_t *work, int status) {
    (void)status;
    ReadingJob *job = CONTAINER_OF(work, ReadingJob, work);
    job->reading.done = true;
    if (job->released) {
        destroy_job(job);
    }
}

static Reading *read_replay(Archive *archive, const char *path) {
    ReadingJob *job = NEW(ReadingJob);
    job->path = text_format("%s", path);
    uv_queue_work(&home_of(archive)->loop, &job->work, read_on_worker, on_read);
    return &job->reading;
}

static void release_reading(Reading *reading) {
    if (reading && reading->done) {
        destroy_job(CONTAINER_OF(reading, ReadingJob, reading));
    } else if (reading) {
        CONTAINER_OF(reading, ReadingJob, reading)->released = true;
    }
}

static Content *shipped_map(uint32_t pick) {
    Pack pack = {0};
    Errors errors = {0};
    Content *content = pack_load(&pack, (PackPaths){0}, &errors)
                           ? content_retain(pack.items[pick % pack.count].content)
                           : NULL;
    errors_deinit(&errors);
    pack_deinit(&pack);
    return content;
}

static const ArchiveCalls CALLS = {
    list,          memo_file_find, memo_file_save,  memo_file_forget,
    hold,          list_replays,   replay_path,     private_file_save,
    delete_replay, read_replay,    release_reading, shipped_map,
};

Archive *home_archive_create(void) {
    HomeArchive *home = NEW(HomeArchive);
    home->archive.calls = &CALLS;
    memo_files_open(&home->memos);
    if (uv_loop_init(&home->loop) < 0) {
        abort();
    }
    return &home->archive;
}

void home_archive_poll(Archive *archive) {
    uv_run(&home_of(archive)->loop, UV_RUN_NOWAIT);
}

void home_archive_destroy(Archive *archive) {
    HomeArchive *home = home_of(archive);
    uv_run(&home->loop, UV_RUN_DEFAULT);
    uv_loop_close(&home->loop);
    memo_files_close(&home->memos);
    free(home);
}
