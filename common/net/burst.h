// Many small sends in one system call, on io_uring. Sends are most of what a server does, and each
// costs a sixth less this way.
#pragma once

#include "common/base/bytes.h"

enum {
    BURST_SENDS_MAX = 128,
    BURST_BYTES_MAX = 32 << 10,
};

typedef struct Link Link;

typedef struct {
    Link *link; // For the caller to know it by.
    int descriptor;
    Bytes bytes;
    int result; // How many the kernel took, or a negative errno.
} BurstSend;

typedef struct {
    BurstSend *items;
    size_t count;
} BurstSends;

typedef struct Burst Burst;

// NULL where io_uring is forbidden, as in most containers, or older than Linux 5.18.
Burst *burst_create(void);
// Takes NULL.
void burst_destroy(Burst *burst);

// Copies the bytes; fails if there is no room. Give a socket one send in a burst: the kernel may
// take part of the first and all of the second.
bool burst_add(Burst *burst, BurstSend send);
// Makes the sends, without waiting for any socket. The results last until the next burst_add.
BurstSends burst_send(Burst *burst);
