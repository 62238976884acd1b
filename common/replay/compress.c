// Replays, on zstd.
#include "common/replay/compress.h"

#include <zstd.h>

enum {
    LEVEL = 5,
    // Of a file that is cut short, only whole blocks can be read; so blocks are kept small.
    BLOCK_INPUT_BYTES = 8 * 1024,
    PIECE_BYTES = 1024,
    WINDOW_LOG_MAX = 24,
};

static void compress_block(ZSTD_CCtx *context, Bytes block, ZSTD_EndDirective ending, Buffer *out) {
    ZSTD_inBuffer input = {block.data, block.size, 0};
    size_t unflushed;
    do {
        ARRAY_RESERVE(out, ZSTD_COMPRESSBOUND(BLOCK_INPUT_BYTES));
        ZSTD_outBuffer output = {out->items, out->capacity, out->count};
        unflushed = ZSTD_compressStream2(context, &output, &input, ending);
        if (ZSTD_isError(unflushed)) {
            abort(); // Only for want of memory.
        }
        out->count = output.pos;
    } while (unflushed > 0);
}

void replay_compress(Bytes journal, Buffer *out) {
    if (journal.size > REPLAY_EXPANDED_BYTES_MAX) {
        buffer_append(out, journal);
        return;
    }
    replay_prefix_write(STORAGE_ZSTD, out);
    Bytes rest = bytes_from(journal, REPLAY_PREFIX_BYTES);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context, rest.size);
    for (; rest.size > BLOCK_INPUT_BYTES; rest = bytes_from(rest, BLOCK_INPUT_BYTES)) {
        compress_block(context, (Bytes){rest.data, BLOCK_INPUT_BYTES}, ZSTD_e_flush, out);
    }
    compress_block(context, rest, ZSTD_e_end, out);
    ZSTD_freeCCtx(context);
}

// The library also takes the formats of its early versions, which obey none of the limits here.
static bool has_other_magic(Bytes frame) {
    return frame.size >= 4 && __builtin_bswap32(bytes_read_be32(frame.data)) != ZSTD_MAGICNUMBER;
}

ExpandResult replay_expand(Bytes compressed, Buffer *out, size_t *used) {
    *used = 0;
    if (has_other_magic(compressed)) {
        return EXPAND_DAMAGED;
    }
    // A replay declares its size, so most that would be too large are refused at no cost.
    unsigned long long declared = ZSTD_getFrameContentSize(compressed.data, compressed.size);
    if (declared != ZSTD_CONTENTSIZE_ERROR && declared > REPLAY_EXPANDED_BYTES_MAX) {
        return declared == ZSTD_CONTENTSIZE_UNKNOWN ? EXPAND_DAMAGED : EXPAND_TOO_LARGE;
    }
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, WINDOW_LOG_MAX);
    // Fed in pieces, so that all that comes before any damage is kept and the place is known.
    ZSTD_inBuffer input = {compressed.data, 0, 0};
    ExpandResult result = EXPAND_TOO_LARGE;
    while (out->count <= REPLAY_EXPANDED_BYTES_MAX) {
        size_t piece_end = input.pos + PIECE_BYTES;
        input.size = piece_end < compressed.size ? piece_end : compressed.size;
        ARRAY_RESERVE(out, ZSTD_DStreamOutSize());
        ZSTD_outBuffer output = {out->items + out->count, ZSTD_DStreamOutSize(), 0};
        size_t wanted = ZSTD_decompressStream(context, &output, &input);
        out->count += output.pos;
        bool at_end = input.pos == compressed.size;
        if (ZSTD_isError(wanted) || wanted == 0) {
            result = wanted == 0 && at_end ? EXPAND_WHOLE : EXPAND_DAMAGED;
            break;
        }
        if (at_end && output.pos < output.size) {
            result = EXPAND_CUT_SHORT;
            break;
        }
    }
    *used = input.pos;
    ZSTD_freeDCtx(context);
    return result;
}
