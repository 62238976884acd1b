// The table of the operator's verbs.
#include "server/io/admin/verbs.h"

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/io/admin/moderation.h"
#include "server/io/admin/status.h"
#include "server/io/clock.h"
#include "server/io/json.h"

bool asking_covers(const Asking *asking, const char *room) {
    return !*asking->room || text_equal(asking->room, room);
}

static void say(Asking *asking) {
    if (text_letter_count(asking->text) > CHAT_LETTERS_MAX) {
        errors_add(&asking->errors, asking->place, "a notice has at most %d letters",
                   CHAT_LETTERS_MAX);
        return;
    }
    Message message = {MESSAGE_NOTICE, .notice.kind = NOTICE_OPERATOR};
    TEXT_COPY(message.notice.text, asking->text);
    int32_t viewers = 0;
    ARRAY_EACH (game, &asking->lobby->games) {
        if (asking_covers(asking, (*game)->room->name)) {
            audience_tell(*game, &message);
            viewers += audience_size(*game);
        }
    }
    if (*asking->room && viewers == 0) {
        errors_add(&asking->errors, asking->place, "nobody is in a room called '%s'", asking->room);
    }
    buffer_printf(&asking->message, "viewers told: %d", viewers);
}

static void reload(Asking *asking) {
    Buffer fixed = {0};
    if (dedicated_reload(asking->dedicated, &fixed, &asking->errors)) {
        buffer_printf(&asking->message, "reloaded%s%s",
                      fixed.count > 0 ? "; these need a restart: " : "", buffer_text(&fixed));
    } else {
        errors_add(&asking->errors, asking->place, "the old settings, pack and bans stay in force");
    }
    ARRAY_FREE(&fixed);
}

static void drain(Asking *asking) {
    asking->lobby->draining = true;
    buffer_printf(&asking->message, "draining: the server stops once nobody plays");
}

static void stop(Asking *asking) {
    dedicated_stop(asking->dedicated);
    buffer_printf(&asking->message, "stopped");
}

const Verb VERBS[] = {
    {"status", NULL, NULL, false, "show the rooms and their players"},
    {"kick", moderation_kick, "PLAYER|ADDRESS", true, "remove them from their room"},
    {"ban", moderation_ban, "PLAYER|ADDRESS", true,
     "keep their address out, even if they have left"},
    {"unban", moderation_unban, "PLAYER|ADDRESS", false, "let it in again"},
    {"say", say, "TEXT", true, "show a notice to every viewer"},
    {"reload", reload, NULL, false, "read the settings, the pack and the bans again"},
    {"drain", drain, NULL, false, "open no more rooms, and stop once nobody plays"},
    {"stop", stop, NULL, false, "save every match, and stop"},
    {0},
};

const Verb *verbs_find(const char *name) {
    for (const Verb *verb = VERBS; verb->name; verb++) {
        if (text_equal(verb->name, name)) {
            return verb;
        }
    }
    return NULL;
}

static void run(Asking *asking, const Verb *verb, const char *text) {
    char *clean = text_sanitise(bytes_of_text(text));
    asking->place.file = verb->name;
    asking->text = clean;
    if (verb->text && !*clean) {
        errors_add(&asking->errors, asking->place, "%s is missing", verb->text);
    } else {
        asking->lobby->now_ms = clock_now_ms();
        verb->run(asking);
    }
    free(clean);
}

static json_t *conclude(Asking *asking) {
    char event[32];
    snprintf(event, sizeof event, "admin_%s", asking->place.file);
    if (asking->errors.count == 0) {
        const char *message = buffer_text(&asking->message);
        lobby_log(asking->lobby, (LogEvent){LOG_INFO, event, .detail = message});
        return json_pack("{sb ss}", "ok", true, "message", message);
    }
    services_log_errors(asking->lobby->services, (LogEvent){LOG_WARNING, .name = event},
                        &asking->errors);
    Buffer text = {0};
    errors_write(&asking->errors, &text);
    json_t *lines = json_array();
    for (const char *line = buffer_text(&text); *line; line += strcspn(line, "\n") + 1) {
        json_array_append_new(lines, json_stringn(line, strcspn(line, "\n")));
    }
    ARRAY_FREE(&text);
    return json_pack("{sb so}", "ok", false, "errors", lines);
}

bool verbs_answer(AdminSocket *socket, Bytes request, Buffer *answer) {
    Dedicated *dedicated = CONTAINER_OF(socket, Dedicated, admin);
    Asking asking = {dedicated, &dedicated->server->lobby, .place.file = "request", .room = ""};
    json_t *object = json_loadb((const char *)request.data, request.size, 0, NULL);
    const char *name = "";
    const char *text = "";
    json_unpack(object, "{ss s?s s?s}", "verb", &name, "text", &text, "room", &asking.room);
    const Verb *verb = verbs_find(name);
    if (!verb) {
        errors_add(&asking.errors, asking.place, "it names no verb that this server knows");
        buffer_append_json(answer, conclude(&asking));
    } else if (verb->run) {
        run(&asking, verb, text);
        buffer_append_json(answer, conclude(&asking));
    } else {
        status_write(dedicated, answer);
    }
    json_decref(object);
    errors_deinit(&asking.errors);
    ARRAY_FREE(&asking.message);
    return verb && verb->run == stop;
}
