// Cards on disk: a folder for each kind within the state folder. See ArchiveCalls for each
// contract.
#pragma once

#include "client/model/card.h"

typedef struct {
    int lock; // A file that has a byte for each ticket, or -1. Holding one is locking its byte.
} CardFiles;

void card_files_open(CardFiles *files);
void card_files_close(CardFiles *files);

void card_files_list(const CardFiles *files, CardKind kind, Cards *cards);
bool card_files_hold(const CardFiles *files, const Card *ticket);
bool card_file_find(Card *card);
bool card_file_save(const Card *card, Errors *errors);
void card_file_forget(const Card *card);

// Makes its folder first.
bool private_file_save(const char *path, Bytes bytes, Errors *errors);
