// Memos on disk: a folder for each kind within the state folder. See ArchiveCalls for each
// contract.
#pragma once

#include "client/model/memo.h"

typedef struct {
    int lock; // A file that has a byte for each ticket, or -1. Holding one is locking its byte.
} MemoFiles;

void memo_files_open(MemoFiles *files);
void memo_files_close(MemoFiles *files);

void memo_files_list(const MemoFiles *files, MemoKind kind, Memos *memos);
bool memo_files_hold(const MemoFiles *files, const Memo *ticket);
bool memo_file_find(Memo *memo);
bool memo_file_save(const Memo *memo, Errors *errors);
void memo_file_forget(const Memo *memo);

// Makes its folder first.
bool private_file_save(const char *path, Bytes bytes, Errors *errors);
