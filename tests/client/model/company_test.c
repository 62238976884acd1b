// What a room says, as it is kept for the screen.
#include "client/model/company.h"

#include "common/base/text.h"
#include "tests/support/suite.h"

SUITE(company);

Test(company, a_flood_keeps_only_the_latest_lines_and_pings) {
    Company company = {0};
    for (int32_t i = 0; i < 100; i++) {
        company_hear(&company, &(Message){MESSAGE_CHAT, .seat = 1, .chat = "hello"}, i);
        company_hear(&company, &(Message){MESSAGE_PING, .seat = 1, .ping = {i, 0}}, 0);
    }
    company_hear(&company, &(Message){MESSAGE_NOTICE, .notice = {NOTICE_OPERATOR, "soon"}}, 100);
    cr_assert_eq(company.lines.count, CHAT_LINES_MAX);
    const ChatLine *last = &company.lines.items[CHAT_LINES_MAX - 1];
    cr_assert(last->seat == NO_SEAT && text_equal(last->text, "soon"));
    cr_assert_eq(company.pings.count, PINGS_MAX);
    cr_assert_eq(company.pings.items[PINGS_MAX - 1].point.x, 99);
    company_advance(&company, PING_SECONDS, 0);
    cr_assert_eq(company.pings.count, 0);
    company_deinit(&company);
}
