// `breakwater-server admin`: asks a running server, and shows its answer.
#include "common/base/text.h"
#include "common/files/folders.h"
#include "server/io/admin/verbs.h"
#include "server/io/json.h"
#include "server/tools/subcommands.h"

typedef struct {
    const char *state; // NULL for the default.
    const char *room;
    bool json;
} AdminOptions;

static const Option OPTIONS[] = {
    {{OPTION_STRING(AdminOptions, "state", state)}, "DIR", "the server's state folder"},
    {{OPTION_STRING(AdminOptions, "room", room)}, "NAME", "with kick, ban or say: only there"},
    JSON_OPTION(AdminOptions),
};

static const Usage USAGE = {
    .program = "breakwater-server admin",
    .operands = "VERB",
    .example = "breakwater-server admin --state ./state status",
    USAGE_OPTIONS(OPTIONS),
};

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static long long number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *word_if(const json_t *object, const char *key, const char *word) {
    return json_is_true(json_object_get(object, key)) ? word : "";
}

static void print_room(const json_t *room) {
    const char *invite = text_at(room, "invite");
    printf("\n%s%s%s: %s%s%s, wave %lld, tick %lld, allies %lld, viewers %lld, match %s\n",
           text_at(room, "name"), *invite ? " " : "", invite, text_at(room, "phase"),
           word_if(room, "paused", ", paused"), word_if(room, "asleep", ", asleep"),
           number_at(room, "wave"), number_at(room, "tick"), number_at(room, "allies"),
           number_at(room, "viewers"), text_at(room, "match"));
    size_t index;
    const json_t *player;
    json_array_foreach(json_object_get(room, "players"), index, player) {
        const char *address = text_at(player, "address");
        const char *absence = json_is_true(json_object_get(player, "bot")) ? "bot" : "away";
        printf("  %s (%s)\n", text_at(player, "name"), *address ? address : absence);
    }
}

static void print_status(const json_t *status) {
    const json_t *rooms = json_object_get(status, "rooms");
    printf("Breakwater %s on %s, up %lld s%s: rooms %zu, connections %lld\n",
           text_at(status, "version"), text_at(status, "listen"),
           number_at(status, "uptime_seconds"), word_if(status, "draining", ", draining"),
           json_array_size(rooms), number_at(status, "connections"));
    printf("bans %lld, storage %lld MiB%s\n", number_at(status, "bans"),
           number_at(status, "storage_bytes") >> 20, word_if(status, "storage_full", " (full)"));
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        print_room(json_array_get(rooms, i));
    }
}

static ExitStatus show(const json_t *answer, bool as_json) {
    const json_t *errors = json_object_get(answer, "errors");
    for (size_t i = 0; i < json_array_size(errors); i++) {
        fprintf(stderr, "%s\n", json_string_value(json_array_get(errors, i)));
    }
    if (as_json) {
        json_dumpf(answer, stdout, 0);
        printf("\n");
    } else if (json_object_get(answer, "rooms")) {
        print_status(answer);
    } else if (!errors) {
        printf("%s\n", text_at(answer, "message"));
    }
    return errors ? EXIT_BAD_INPUT : EXIT_DONE;
}

static ExitStatus ask(const AdminOptions *options, Bytes request) {
    Buffer bytes = {0};
    Errors errors = {0};
    json_t *answer = NULL;
    char *folder = options->state ? text_format("%s", options->state) : folders_state("server");
    if (admin_socket_call(folder, request, &bytes, &errors) &&
        !(answer = json_loads(buffer_text(&bytes), 0, NULL))) {
        errors_add(&errors, (Place){folder, 0}, "the server hung up without an answer");
    }
    if (!answer && !options->state) {
        errors_add(
            &errors, (Place){"--state", 0},
            "give this if the server has another folder, as the service has /var/lib/breakwater");
    }
    errors_print(&errors, stderr);
    ExitStatus status = answer ? show(answer, options->json) : EXIT_BAD_INPUT;
    json_decref(answer);
    errors_deinit(&errors);
    ARRAY_FREE(&bytes);
    free(folder);
    return status;
}

static ExitStatus run(const AdminOptions *options, Arguments words) {
    if (words.count == 0) {
        return usage_fail(&USAGE, "the verb is missing");
    }
    const Verb *verb = verbs_find(words.words[0]);
    if (!verb) {
        return usage_fail(&USAGE, "unknown verb '%s'", words.words[0]);
    }
    if ((words.count > 1) != (verb->text != NULL)) {
        return usage_fail(&USAGE, "%s takes %s", verb->name, verb->text ? verb->text : "nothing");
    }
    if (options->room && !verb->takes_room) {
        return usage_fail(&USAGE, "%s takes no --room", verb->name);
    }
    Buffer text = {0};
    Buffer request = {0};
    for (size_t i = 1; i < words.count; i++) {
        buffer_printf(&text, "%s%s", i > 1 ? " " : "", words.words[i]);
    }
    json_t *object = json_pack("{ss ss ss}", "verb", verb->name, "text", buffer_text(&text), "room",
                               options->room ? options->room : "");
    if (object) {
        buffer_append_json(&request, object);
    }
    ExitStatus status =
        request.count > 0 && request.count <= ADMIN_REQUEST_BYTES_MAX
            ? ask(options, buffer_bytes(&request))
            : usage_fail(&USAGE, "that is not UTF-8 within %d bytes", ADMIN_REQUEST_BYTES_MAX);
    ARRAY_FREE(&request);
    ARRAY_FREE(&text);
    return status;
}

ExitStatus admin_subcommand(Arguments arguments) {
    Buffer summary = {0};
    buffer_printf(&summary, "Controls a server that runs on this machine.\n\nVerbs:");
    for (const Verb *verb = VERBS; verb->name; verb++) {
        buffer_printf(&summary, "\n  %-6s %-17s%s", verb->name, verb->text ? verb->text : "",
                      verb->help);
    }
    Usage usage = USAGE;
    usage.summary = buffer_text(&summary);
    AdminOptions options = {0};
    Arguments words;
    ExitStatus status;
    if (options_read(&usage, arguments, &options, &words, &status)) {
        status = run(&options, words);
    }
    ARRAY_FREE(&summary);
    return status;
}
