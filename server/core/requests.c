// The table of requests.
#include "server/core/requests.h"

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/core/fetching.h"
#include "server/core/joining.h"
#include "server/core/lobby.h"
#include "server/core/seating.h"

enum {
    // Enough for a cursor at a screen's rate, with commands besides.
    FRAMES_PER_SECOND = 200,
    BURST_SECONDS = 5,
    STEADY_SHARE = 10,
    STEADY_BURSTS = 20,
    NUMBER_LEAP_MAX = 1 << 16,
};

static Rate per_second(int32_t count) {
    return (Rate){60 * count, BURST_SECONDS * count};
}

// Bots at a test's speed play a whole match in seconds.
static Rate at_match_speed(const Peer *peer, int32_t count) {
    int32_t speed = peer->game ? game_view(peer->game)->match.speed : 1;
    return per_second(count * max32(1, min32(speed, peer->lobby->settings.max_speed) / 3));
}

static bool knows_password(Peer *peer, const char *sent) {
    char expected[PASSWORD_BYTES];
    TEXT_COPY(expected, peer->lobby->settings.password);
    if (peer->prove_password) {
        peer->prove_password(peer, expected);
    }
    return secret_equal(bytes_of_text(expected), bytes_of_text(sent));
}

static void take_hello(Peer *peer, const Request *request) {
    Lobby *lobby = peer->lobby;
    const char *password = lobby->settings.password;
    if (request->hello.version != PROTOCOL_VERSION) {
        char *text = text_format("the server speaks protocol %d, and the game %d", PROTOCOL_VERSION,
                                 request->hello.version);
        peer_close(peer, CLOSE_VERSION, text);
        free(text);
    } else if (password[0] && !origin_may(peer->origin, DEED_GUESS, lobby->now_ms)) {
        peer_close(peer, CLOSE_THROTTLED, NULL);
    } else if (password[0] && !knows_password(peer, request->hello.password)) {
        origin_do(peer->origin, DEED_GUESS, lobby->now_ms);
        peer_close(peer, CLOSE_PASSWORD, NULL);
    } else {
        peer->state = PEER_GREETED;
    }
}

static bool may_chat(Peer *peer) {
    Rate rate = per_second(peer->lobby->settings.chats_per_second);
    return allowance_spend(&peer->chat_allowance, rate, peer->lobby->now_ms);
}

static void take_list(Peer *peer, const Request *request) {
    (void)request;
    if (may_chat(peer)) {
        joining_list(peer);
    } else {
        peer_close(peer, CLOSE_TOO_OFTEN, NULL);
    }
}

static void take_join(Peer *peer, const Request *request) {
    joining_join(peer, &request->join);
}

// Every command grows the journal, so the pace of a flurry cannot be kept up for hours.
static bool may_command(Peer *peer) {
    Chair *chair = &peer->game->chairs[peer->seat];
    uint64_t now_ms = peer->lobby->now_ms;
    Rate flurry = at_match_speed(peer, peer->lobby->settings.commands_per_second);
    Rate steady = {flurry.per_minute / STEADY_SHARE, flurry.burst * STEADY_BURSTS};
    return allowance_spend(&chair->commands, flurry, now_ms) &&
           allowance_spend(&chair->steady_commands, steady, now_ms);
}

static Refusal try_command(Peer *peer, const Order *order) {
    Lobby *lobby = peer->lobby;
    Command command = order->command;
    if (!may_command(peer)) {
        return REFUSAL_TOO_OFTEN;
    }
    // The highest number there is would leave none for whoever has the seat next.
    if (order->number - world_last_command(&peer->game->recorder.world, peer->seat) >
        NUMBER_LEAP_MAX) {
        return REFUSAL_INVALID;
    }
    if ((uint32_t)command.kind >= COMMAND_COUNT || COMMAND_SHAPES[command.kind].by_server) {
        return REFUSAL_INVALID;
    }
    if (command.kind == COMMAND_SPEED && command.value > lobby->settings.max_speed) {
        return REFUSAL_TOO_FAST;
    }
    game_catch_up(peer->game);
    Refusal refusal = game_order(peer->game, order);
    audience_frame(peer->game);
    return refusal;
}

static void take_command(Peer *peer, const Request *request) {
    Order order = {peer->seat, request->command.number, .command = request->command.command};
    Refusal refusal = peer->seat == NO_SEAT ? REFUSAL_NOT_SEATED : try_command(peer, &order);
    peer->lobby->counters.answers[refusal]++;
    peer_send_message(peer, &(Message){MESSAGE_ANSWER, .answer = {order.number, refusal}});
}

static void take_acknowledge(Peer *peer, const Request *request) {
    uint64_t bytes = request->acknowledge.bytes;
    if (bytes > peer->bytes_sent || bytes < peer->acknowledged_bytes) {
        peer_close(peer, CLOSE_MALFORMED, "that many bytes cannot have been received");
        return;
    }
    // It may wait in a menu for long, and has not been given up.
    if (!peer->game) {
        peer->freshness = ++peer->lobby->freshness;
    }
    audience_acknowledge(peer, bytes);
    if (request->acknowledge.wants_answer) {
        peer_send_message(peer, &(Message){.kind = MESSAGE_ALIVE});
    }
}

static void take_cursor(Peer *peer, const Request *request) {
    Chair *chair = &peer->game->chairs[peer->seat];
    chair->cursor = request->cursor;
    chair->cursor_moved = true;
}

static void take_ping(Peer *peer, const Request *request) {
    if (may_chat(peer)) {
        audience_tell(peer->game, &(Message){MESSAGE_PING, peer->seat, .ping = request->ping});
    }
}

static void pass_on_chat(Peer *peer, const char *chat) {
    char *text = text_sanitise(bytes_of_text(chat));
    if (text && text[0]) {
        Message message = {MESSAGE_CHAT, .seat = peer->seat};
        TEXT_COPY(message.chat, text);
        audience_tell(peer->game, &message);
    }
    free(text);
}

static void take_chat(Peer *peer, const Request *request) {
    if (text_letter_count(request->chat) > CHAT_LETTERS_MAX) {
        peer_close(peer, CLOSE_TOO_LARGE, "a line of chat has at most 200 letters");
    } else if (may_chat(peer)) {
        pass_on_chat(peer, request->chat);
    } else {
        peer_send_message(peer, &(Message){MESSAGE_NOTICE, .notice.kind = NOTICE_CHAT_TOO_OFTEN});
    }
}

static void take_leave(Peer *peer, const Request *request) {
    (void)request;
    if (peer->game) {
        Room *room = peer->game->room;
        Hash match = hash_bytes(bytes_of_text(room->id.text));
        seating_depart(peer, COMMAND_LEAVE);
        if (room_settle(room)) {
            peer->state = PEER_PARTING;
            peer->parting_match = match;
            return;
        }
    }
    peer_close(peer, CLOSE_GOODBYE, NULL);
}

static void take_choose_map(Peer *peer, const Request *request) {
    const LobbyMaps *maps = &peer->lobby->maps;
    const View *view = game_view(peer->game);
    // Each change sends every viewer the content again, so it is paid for like several commands.
    Rate rate = per_second(max32(1, peer->lobby->settings.commands_per_second / 5));
    if (view_host(view) == peer->seat && view->match.phase == PHASE_LOBBY &&
        (size_t)request->map < maps->count &&
        allowance_spend(&peer->game->chairs[peer->seat].commands, rate, peer->lobby->now_ms)) {
        game_change_map(peer->game, maps->items[request->map].content);
    }
}

static void take_kick(Peer *peer, const Request *request) {
    const View *view = game_view(peer->game);
    const Seat *seat = &view->seats[request->seat];
    // One who stands in for an absent host cannot take the room from them.
    if (view_host(view) == peer->seat && request->seat != peer->seat &&
        request->seat != view->match.host && seat_is_playing(seat) && !seat->bot) {
        seating_kick(peer->game, request->seat, CLOSE_KICKED);
    }
}

typedef struct {
    void (*take)(Peer *peer, const Request *request);
    uint32_t states; // A bit for each PeerState in which it may come.
    bool needs_seat; // A spectator's is ignored.
} Handler;

#define IN(state) (1U << (state))

static const Handler HANDLERS[REQUEST_COUNT] = {
    [REQUEST_HELLO] = {take_hello, IN(PEER_NEW), false},
    [REQUEST_LIST] = {take_list, IN(PEER_GREETED), false},
    [REQUEST_JOIN] = {take_join, IN(PEER_GREETED), false},
    [REQUEST_COMMAND] = {take_command, IN(PEER_IN_ROOM), false},
    [REQUEST_ACKNOWLEDGE] = {take_acknowledge, IN(PEER_GREETED) | IN(PEER_IN_ROOM), false},
    [REQUEST_CURSOR] = {take_cursor, IN(PEER_IN_ROOM), true},
    [REQUEST_PING] = {take_ping, IN(PEER_IN_ROOM), true},
    [REQUEST_CHAT] = {take_chat, IN(PEER_IN_ROOM), true},
    [REQUEST_LEAVE] = {take_leave, IN(PEER_GREETED) | IN(PEER_IN_ROOM), false},
    [REQUEST_CHOOSE_MAP] = {take_choose_map, IN(PEER_IN_ROOM), true},
    [REQUEST_KICK] = {take_kick, IN(PEER_IN_ROOM), true},
    [REQUEST_REPLAY] = {fetching_take, IN(PEER_GREETED) | IN(PEER_IN_ROOM), false},
};

void requests_take(Peer *peer, Bytes body) {
    Request request;
    if (!allowance_spend(&peer->frame_allowance, at_match_speed(peer, FRAMES_PER_SECOND),
                         peer->lobby->now_ms)) {
        peer_close(peer, CLOSE_TOO_OFTEN, NULL);
    } else if (peer->state == PEER_PARTING) {
        return;
    } else if (!request_read(body, &request)) {
        peer_close(peer, CLOSE_MALFORMED, NULL);
    } else if (!(HANDLERS[request.kind].states & IN(peer->state))) {
        peer_close(peer, CLOSE_MALFORMED, "that request is out of place");
    } else if (!HANDLERS[request.kind].needs_seat || peer->seat != NO_SEAT) {
        HANDLERS[request.kind].take(peer, &request);
    }
}
