// Matching words, and spelling values.
#include "common/scenario/phrase.h"

#include "common/base/number.h"
#include "common/base/text.h"

enum {
    CHOICES_SHOWN_MAX = 30
};

static const char *const FLAG_NAMES[] = {"no", "yes"};
static const char *const STATUS_NAMES[] = {"empty", "present", "away", "awaited", "left"};

// NULL past the last value, and for every value of a term that is a number.
static const char *term_word(Term term, const Content *content, size_t i) {
    switch (term) {
    case TERM_FLAG:
        return i < COUNT_OF(FLAG_NAMES) ? FLAG_NAMES[i] : NULL;
    case TERM_ALLY:
        return i < content->allies.count ? content->allies.items[i].id : NULL;
    case TERM_ENEMY:
        return i < content->enemies.count ? content->enemies.items[i].id : NULL;
    case TERM_DIFFICULTY:
        return i < content->difficulties.count ? content->difficulties.items[i].id : NULL;
    case TERM_TARGETING:
        return i < TARGETING_COUNT ? TARGETING_NAMES[i] : NULL;
    case TERM_MODE:
        return i < MODE_COUNT ? MODE_NAMES[i] : NULL;
    case TERM_PHASE:
        return i < PHASE_COUNT ? PHASE_NAMES[i] : NULL;
    case TERM_STATUS:
        return i < COUNT_OF(STATUS_NAMES) ? STATUS_NAMES[i] : NULL;
    case TERM_COMMAND:
        return i < COMMAND_COUNT ? COMMAND_SHAPES[i].name : NULL;
    case TERM_REFUSAL:
        return i < REFUSAL_COUNT ? REFUSAL_TEXTS[i].name : NULL;
    default:
        return NULL;
    }
}

static int decimals_of(Term term) {
    return term == TERM_CENTI ? 2 : 0;
}

TermText term_text(Term term, const Content *content, int32_t value) {
    const char *word = term_word(term, content, (size_t)value);
    NumberText number = number_format((int64_t)value + (term == TERM_PLAYER), decimals_of(term));
    TermText result;
    TEXT_COPY(result.text, word ? word : number.text);
    return result;
}

Term term_of_value(CommandValue value) {
    static const Term TERMS[] = {
        [VALUE_NONE] = TERM_NUMBER,           [VALUE_FLAG] = TERM_FLAG,
        [VALUE_NUMBER] = TERM_NUMBER,         [VALUE_ALLY] = TERM_ALLY,
        [VALUE_TARGETING] = TERM_TARGETING,   [VALUE_MODE] = TERM_MODE,
        [VALUE_DIFFICULTY] = TERM_DIFFICULTY,
    };
    return TERMS[value];
}

// Empty past the line's end, and for a word too long to mean anything.
static TermText bare_word(const Phrases *phrases, size_t index) {
    TermText word = {""};
    const char *text = index < phrases->row.words.count ? phrases->row.words.items[index].text : "";
    if (!TEXT_COPY(word.text, text + (*text == '('))) {
        return (TermText){""};
    }
    size_t length = strlen(word.text);
    while (length > 0 && strchr("):", word.text[length - 1])) {
        word.text[--length] = '\0';
    }
    return word;
}

bool phrases_are_spent(const Phrases *phrases) {
    return phrases->next == phrases->row.words.count;
}

size_t phrases_match(const Phrases *phrases, const char *id) {
    for (size_t count = 1;; count++) {
        TermText word = bare_word(phrases, phrases->next + count - 1);
        text_to_id(word.text);
        size_t length = strlen(word.text);
        if (length == 0 || strncmp(id, word.text, length) != 0) {
            return 0;
        }
        if (id[length] != '_') {
            return id[length] == '\0' ? count : 0;
        }
        id += length + 1;
    }
}

bool phrases_take(Phrases *phrases, const char *id) {
    size_t count = phrases_match(phrases, id);
    phrases->next += count;
    return count > 0;
}

static bool take_number(Phrases *phrases, Term term, int32_t *value) {
    int64_t least = term == TERM_PLAYER;
    int64_t most = term == TERM_PLAYER ? SEATS_MAX : INT32_MAX;
    int64_t number;
    if (!number_parse(bare_word(phrases, phrases->next).text, decimals_of(term), &number) ||
        number < least || number > most) {
        return false;
    }
    *value = (int32_t)(number - least);
    phrases->next++;
    return true;
}

bool phrases_take_term(Phrases *phrases, Term term, int32_t *value) {
    if (term < TERM_FLAG) {
        return take_number(phrases, term, value);
    }
    size_t longest = 0;
    const char *word;
    for (size_t i = 0; (word = term_word(term, phrases->content, i)); i++) {
        size_t count = phrases_match(phrases, word);
        if (count > longest) {
            longest = count;
            *value = (int32_t)i;
        }
    }
    phrases->next += longest;
    return longest > 0;
}

bool phrases_expect_term(Phrases *phrases, Term term, int32_t *value) {
    static const char *const NUMBERS[] = {
        [TERM_NUMBER] = "a whole number from 0 to 2147483647",
        [TERM_CENTI] = "a number like 1.25",
        [TERM_PLAYER] = "a player from 1 to 4",
    };
    if (phrases_take_term(phrases, term, value)) {
        return true;
    }
    if (term < TERM_FLAG) {
        return phrases_complain(phrases, NUMBERS[term]);
    }
    Buffer list = {0};
    const char *word;
    for (size_t i = 0; i <= CHOICES_SHOWN_MAX && (word = term_word(term, phrases->content, i));
         i++) {
        buffer_printf(&list, "%s%s", i > 0 ? ", " : "one of ",
                      i < CHOICES_SHOWN_MAX ? word : "...");
    }
    phrases_complain(phrases, buffer_text(&list));
    ARRAY_FREE(&list);
    return false;
}

bool phrases_expect_cell(Phrases *phrases, Cell *cell) {
    return (phrases_take(phrases, "at") || phrases_complain(phrases, "'at X Y'")) &&
           phrases_expect_term(phrases, TERM_NUMBER, &cell->x) &&
           phrases_expect_term(phrases, TERM_NUMBER, &cell->y);
}

bool phrases_complain(const Phrases *phrases, const char *wanted) {
    if (phrases_are_spent(phrases)) {
        return errors_add(phrases->errors, phrases->place, "the line ends, but needs %s", wanted);
    }
    char word[LABEL_BYTES];
    TEXT_COPY(word, phrases->row.words.items[phrases->next].text);
    return errors_add(phrases->errors, phrases->place, "'%s' is not %s", word, wanted);
}
