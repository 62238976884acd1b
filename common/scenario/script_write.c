// Orders and checkpoints as the lines that script.c reads.
#include "common/scenario/script.h"

enum {
    STATE_WORDS_PER_LINE = 20
};

static void write_name(const Name *name, Buffer *out) {
    NameText shown = name_text(name);
    // A script has no way to write these two within a word, and a name changes no play.
    for (char *letter = shown.text; (letter = strpbrk(letter, "\"#"));) {
        *letter = '_';
    }
    if (*shown.text) {
        buffer_printf(out, " as \"%s\"", shown.text);
    }
}

void script_write_order(const Order *order, const Content *content, Buffer *out) {
    const Command *command = &order->command;
    const CommandShape *shape = &COMMAND_SHAPES[command->kind];
    buffer_printf(out, "player %d %s", order->seat + 1, shape->name);
    if (shape->value != VALUE_NONE) {
        buffer_printf(out, " %s",
                      term_text(term_of_value(shape->value), content, command->value).text);
    }
    if (shape->has_cell) {
        buffer_printf(out, " at %d %d", command->cell.x, command->cell.y);
    }
    if (shape->has_other) {
        buffer_printf(out, " %splayer %s", shape->value != VALUE_NONE ? "to " : "",
                      term_text(TERM_PLAYER, content, command->other).text);
    }
    if (command->kind == COMMAND_JOIN) {
        write_name(&order->name, out);
    }
}

static void write_words(const char *part, WordSpan words, Buffer *out) {
    for (size_t first = 0; first < words.count; first += STATE_WORDS_PER_LINE) {
        buffer_printf(out, "state %s", part);
        for (size_t i = first; i < words.count && i < first + STATE_WORDS_PER_LINE; i++) {
            buffer_printf(out, " %d", words.items[i]);
        }
        buffer_printf(out, "\n");
    }
}

void script_write_checkpoint(Checkpoint checkpoint, Buffer *out) {
    write_words("view", checkpoint.view, out);
    write_words("hidden", checkpoint.hidden, out);
    buffer_printf(out, "restore\n");
}
