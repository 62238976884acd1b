// Invite codes, such as #7K3QD-M2XAB.
#include "server/core/invite.h"

// No letter here can be mistaken for another, and a code holds 48 bits. It starts with a digit, so
// that one typed without its # is not taken for a pair of words.
static const char INVITE_LETTERS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
static const char INVITE_FORM[] = "#xxxxx-xxxxx";

void invite_make(char invite[INVITE_BYTES], uint64_t random) {
    memcpy(invite, INVITE_FORM, sizeof INVITE_FORM);
    random &= ~UINT64_C(0x18);
    for (char *letter = invite; (letter = strchr(letter, 'x')); random >>= 5) {
        *letter = INVITE_LETTERS[random % 32];
    }
}

bool invite_parse(const char *text, char invite[INVITE_BYTES]) {
    const char *form = INVITE_FORM + (*text >= '0' && *text <= '9');
    if (strlen(text) != strlen(form)) {
        return false;
    }
    memcpy(invite, INVITE_FORM, sizeof INVITE_FORM);
    for (; *form; form++, text++) {
        char letter = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        if (*form == 'x' ? !strchr(INVITE_LETTERS, letter) : letter != *form) {
            return false;
        }
        invite[form - INVITE_FORM] = letter;
    }
    return true;
}
