// The grammar of a script.
#include "common/scenario/script.h"

#include "common/base/text.h"

static bool add_step(Script *script, const Phrases *phrases, Step step) {
    if (script->steps.count == SCRIPT_STEPS_MAX) {
        return errors_add(phrases->errors, phrases->place, "a scenario has at most %d steps",
                          SCRIPT_STEPS_MAX);
    }
    step.line = phrases->place.line;
    ARRAY_PUSH(&script->steps, step);
    return true;
}

static bool take_noun(Phrases *phrases, const char *singular, const char *plural) {
    return phrases_take(phrases, singular) || phrases_take(phrases, plural);
}

static bool take_refused(Phrases *phrases) {
    return phrases_take(phrases, "refused") || phrases_take(phrases, "is_refused");
}

// The last step, if it is a command that is not yet said to be refused.
static Step *last_command(const Script *script) {
    Step *last = script->steps.count > 0 ? &script->steps.items[script->steps.count - 1] : NULL;
    return last && last->kind == STEP_COMMAND && last->refusal == REFUSAL_NONE ? last : NULL;
}

// Either after a command or on the line below it.
static bool read_refusal(Script *script, Phrases *phrases) {
    Step *last = last_command(script);
    int32_t refusal;
    if (!phrases_expect_term(phrases, TERM_REFUSAL, &refusal)) {
        return false;
    }
    if (!last) {
        return errors_add(phrases->errors, phrases->place, "a refusal must follow its command");
    }
    last->refusal = (Refusal)refusal;
    return true;
}

// "this build is refused: occupied"
static bool read_this(Script *script, Phrases *phrases) {
    const Step *last = last_command(script);
    int32_t kind;
    if (!phrases_take_term(phrases, TERM_COMMAND, &kind)) {
        phrases_take(phrases, "command");
    } else if (last && last->order.command.kind != (CommandKind)kind) {
        return errors_add(phrases->errors, phrases->place, "the command above is not '%s'",
                          COMMAND_SHAPES[kind].name);
    }
    return take_refused(phrases) ? read_refusal(script, phrases)
                                 : phrases_complain(phrases, "'is refused'");
}

static bool is_at_command_end(const Phrases *phrases) {
    return phrases_are_spent(phrases) || phrases_match(phrases, "refused") > 0 ||
           phrases_match(phrases, "is_refused") > 0;
}

static bool read_name(Phrases *phrases, Name *name) {
    if (!phrases_take(phrases, "as")) {
        return name_from_text(name, "Player");
    }
    if (phrases_are_spent(phrases) ||
        !name_from_text(name, phrases->row.words.items[phrases->next].text)) {
        return phrases_complain(phrases, "a name of 1 to 24 letters");
    }
    phrases->next++;
    return true;
}

static bool read_arguments(Phrases *phrases, Order *order) {
    Command *command = &order->command;
    const CommandShape *shape = &COMMAND_SHAPES[command->kind];
    if (shape->value == VALUE_FLAG && is_at_command_end(phrases)) {
        command->value = true;
    } else if (shape->value != VALUE_NONE &&
               !phrases_expect_term(phrases, term_of_value(shape->value), &command->value)) {
        return false;
    }
    if (shape->has_cell && !phrases_expect_cell(phrases, &command->cell)) {
        return false;
    }
    if (shape->has_other) {
        phrases_take(phrases, "to");
        phrases_take(phrases, "player");
        return phrases_expect_term(phrases, TERM_PLAYER, &command->other);
    }
    return command->kind != COMMAND_JOIN || read_name(phrases, &order->name);
}

static bool read_command(Script *script, Phrases *phrases, int32_t seat, int32_t kind) {
    Step step = {STEP_COMMAND, .order = {.seat = seat, .command.kind = (CommandKind)kind}};
    return read_arguments(phrases, &step.order) && add_step(script, phrases, step) &&
           (!take_refused(phrases) || read_refusal(script, phrases));
}

static bool read_everyone(Script *script, Phrases *phrases) {
    int32_t kind;
    return phrases_expect_term(phrases, TERM_COMMAND, &kind) &&
           read_command(script, phrases, EVERYONE, kind);
}

static bool read_command_or_claim(Script *script, Phrases *phrases) {
    Subject subject;
    if (!subject_read(phrases, &subject)) {
        return false;
    }
    // "speed 2" is a command, and "speed is 2" a claim.
    size_t start = phrases->next;
    int32_t kind;
    if (subject.kind <= SUBJECT_PLAYER && phrases_take_term(phrases, TERM_COMMAND, &kind) &&
        (phrases_match(phrases, "is") == 0 || is_at_command_end(phrases))) {
        return read_command(script, phrases, subject.number, kind);
    }
    phrases->next = start;
    Step step = {.kind = STEP_EXPECT};
    return claim_read(phrases, subject, &step.claim) && add_step(script, phrases, step);
}

static bool read_wait_until(Script *script, Phrases *phrases) {
    Step step = {.kind = STEP_WAIT_UNTIL};
    Subject subject;
    return subject_read(phrases, &subject) && claim_read(phrases, subject, &step.claim) &&
           add_step(script, phrases, step);
}

static bool read_wait(Script *script, Phrases *phrases) {
    Step step = {.kind = STEP_WAIT};
    if (!phrases_expect_term(phrases, TERM_NUMBER, &step.count)) {
        return false;
    }
    if (take_noun(phrases, "second", "seconds")) {
        step.count = clamp32((int64_t)step.count * TICKS_PER_SECOND, 0, INT32_MAX);
    } else if (!take_noun(phrases, "tick", "ticks")) {
        return phrases_complain(phrases, "'ticks' or 'seconds'");
    }
    return add_step(script, phrases, step);
}

static bool read_play(Script *script, Phrases *phrases) {
    Step step = {STEP_PLAY, .count = 1};
    phrases_take_term(phrases, TERM_NUMBER, &step.count);
    return take_noun(phrases, "wave", "waves") ? add_step(script, phrases, step)
                                               : phrases_complain(phrases, "'wave' or 'waves'");
}

static bool read_words(Script *script, Phrases *phrases, Words *words) {
    if (script->unrestored_line == 0) {
        script->unrestored_line = phrases->place.line;
    }
    for (int64_t word; !phrases_are_spent(phrases); phrases->next++) {
        if (!number_parse(phrases->row.words.items[phrases->next].text, 0, &word) ||
            word < INT32_MIN || word > INT32_MAX) {
            return phrases_complain(phrases, "a word of a checkpoint");
        }
        ARRAY_PUSH(words, (int32_t)word);
    }
    return true;
}

static bool read_state_view(Script *script, Phrases *phrases) {
    return read_words(script, phrases, &script->view);
}

static bool read_state_hidden(Script *script, Phrases *phrases) {
    return read_words(script, phrases, &script->hidden);
}

static bool read_restore(Script *script, Phrases *phrases) {
    script->unrestored_line = 0;
    return add_step(script, phrases,
                    (Step){STEP_RESTORE, .ends = {script->view.count, script->hidden.count}});
}

// By their first words. Any other line is a command or a claim.
static const struct {
    const char *opening;
    bool (*read)(Script *script, Phrases *phrases);
} STATEMENTS[] = {
    {"wait_until", read_wait_until},
    {"wait", read_wait},
    {"play", read_play},
    {"everyone", read_everyone},
    {"refused", read_refusal},
    {"this", read_this},
    {"state_view", read_state_view},
    {"state_hidden", read_state_hidden},
    {"restore", read_restore},
};

static bool read_statement(Script *script, Phrases *phrases) {
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (phrases_take(phrases, STATEMENTS[i].opening)) {
            return STATEMENTS[i].read(script, phrases);
        }
    }
    return read_command_or_claim(script, phrases);
}

void script_read_line(Script *script, Phrases *phrases, const char *line) {
    phrases->next = 0;
    if (!row_split(&phrases->row, line, phrases->place, phrases->errors)) {
        return;
    }
    Step at = {.kind = STEP_AT};
    if (phrases_take(phrases, "at_tick") &&
        !(phrases_expect_term(phrases, TERM_NUMBER, &at.count) && add_step(script, phrases, at))) {
        return;
    }
    if (!phrases_are_spent(phrases) && read_statement(script, phrases) &&
        !phrases_are_spent(phrases)) {
        phrases_complain(phrases, "needed: the line is complete before it");
    }
}

bool script_check_end(const Script *script, const char *file, Errors *errors) {
    if (script->unrestored_line > 0) {
        return errors_add(errors, (Place){file, script->unrestored_line},
                          "'state' does nothing without a 'restore' below it");
    }
    return script->steps.count > 0 ||
           errors_add(errors, (Place){file, 0}, "its [play] section is empty");
}

void script_deinit(Script *script) {
    ARRAY_FREE(&script->steps);
    ARRAY_FREE(&script->view);
    ARRAY_FREE(&script->hidden);
}
