// Whole files and folders. A failure is added to `errors` with the path and the system's reason.
#pragma once

#include <sys/types.h>

#include "common/base/errors.h"

typedef enum {
    FILE_SHARED = 0644,
    FILE_PRIVATE = 0600,
} FileAccess;

// Owned strings.
typedef ARRAY(char *) Paths;

// Appends the file to `out`; refuses one of more than `size_max` bytes.
bool file_read(const char *path, size_t size_max, Buffer *out, Errors *errors);

#define FILE_DRAFT_START ".draft-"

// Replaces the file in one step and syncs it: a crash leaves the old bytes or the new, and perhaps
// a draft beside them.
bool file_save(const char *path, Bytes bytes, FileAccess access, Errors *errors);

// Writes all of `bytes` at `offset`, or fails with errno set.
bool file_write_at(int descriptor, Bytes bytes, off_t offset);

bool file_exists(const char *path);

// Makes the folder and its parents, for the owner only.
bool folder_make(const char *path, Errors *errors);
// Makes the folder's entries survive a power cut, or fails with errno set.
bool folder_sync(const char *path);

// Appends the paths of the folder's entries that end in `ending`, in byte order. Hidden ones are
// left out.
bool folder_list(const char *path, const char *ending, Paths *paths, Errors *errors);
void paths_deinit(Paths *paths);

// Whether both lead to one file or folder that exists.
bool path_is_same(const char *path, const char *other);
// The part after the last slash.
const char *path_name(const char *path);
// That part without its ending, released with free().
char *path_stem(const char *path);
// The part before the last slash, released with free().
char *path_folder(const char *path);
