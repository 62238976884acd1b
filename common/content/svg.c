// The subset of SVG that SDL_image draws, checked on expat.
#include "common/content/svg.h"

#include <expat.h>

#include "common/base/text.h"

static const char *const SHAPES[] = {"svg",     "g",    "defs",     "path",    "rect", "circle",
                                     "ellipse", "line", "polyline", "polygon", "stop", NULL};
static const char *const GRADIENTS[] = {"linearGradient", "radialGradient", NULL};
static const char *const NOTES[] = {"title", "desc", "metadata", NULL};
static const char *const GROUPS[] = {"svg", "g", NULL};
static const char *const PAINTS[] = {"fill", "stroke", "stop-color", NULL};
static const char *const IGNORED_EFFECTS[] = {"clip-path", "mask", "filter", NULL};
static const char *const COORDINATES[] = {"x1", "y1", "x2", "y2", "cx",
                                          "cy", "r",  "fx", "fy", NULL};

typedef struct {
    XML_Parser parser;
    const char *file;
    Errors *errors;
    ARRAY(char *) gradients; // As they are referred to.
    int32_t unread_depth;    // Within something that is not drawn.
} Lint;

static bool is_one_of(const char *const *words, const char *word) {
    while (*words && !text_equal(*words, word)) {
        words++;
    }
    return *words != NULL;
}

static Place place_of(const Lint *lint) {
    return (Place){lint->file, (int)XML_GetCurrentLineNumber(lint->parser)};
}

static void check_paint(Lint *lint, const char *name, const char *value) {
    ARRAY_EACH (gradient, &lint->gradients) {
        if (text_equal(*gradient, value)) {
            return;
        }
    }
    bool is_hex =
        value[0] == '#' && strlen(value) == 7 && strspn(value + 1, "0123456789abcdefABCDEF") == 6;
    if (strncmp(value, "url(", 4) == 0) {
        errors_add(lint->errors, place_of(lint), "%s: define the gradient %s before using it", name,
                   value);
    } else if (!is_hex && !text_equal(value, "none")) {
        errors_add(lint->errors, place_of(lint), "%s: write the colour '%s' as #rrggbb", name,
                   value);
    }
}

static void check_property(Lint *lint, const char *element, const char *name, const char *value) {
    if (is_one_of(PAINTS, name)) {
        check_paint(lint, name, value);
    } else if (is_one_of(IGNORED_EFFECTS, name) && !text_equal(value, "none")) {
        errors_add(lint->errors, place_of(lint), "the game ignores '%s'", name);
    } else if (text_equal(name, "opacity") && is_one_of(GROUPS, element) &&
               !text_equal(value, "1")) {
        errors_add(lint->errors, place_of(lint),
                   "a group's opacity would show its overlaps: give each shape its own");
    }
}

static void check_style(Lint *lint, const char *element, const char *style) {
    char *copy = text_format("%s", style);
    char *rest = copy;
    for (char *value; (value = strsep(&rest, ";"));) {
        char *name = strsep(&value, ":");
        if (value) {
            check_property(lint, element, text_trim(name), text_trim(value));
        }
    }
    free(copy);
}

static const char *attribute_of(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (text_equal(attributes[0], name)) {
            return attributes[1];
        }
    }
    return "";
}

static void check_gradient(Lint *lint, const XML_Char **attributes) {
    if (lint->gradients.count < SVG_GRADIENTS_MAX) {
        ARRAY_PUSH(&lint->gradients, text_format("url(#%s)", attribute_of(attributes, "id")));
    } else {
        errors_add(lint->errors, place_of(lint), "more than %d gradients", SVG_GRADIENTS_MAX);
    }
    if (text_equal(attribute_of(attributes, "gradientUnits"), "userSpaceOnUse")) {
        return;
    }
    for (const char *const *name = COORDINATES; *name; name++) {
        const char *value = attribute_of(attributes, *name);
        if (*value && !text_equal(value, "0") && !text_ends_with(value, "%")) {
            errors_add(lint->errors, place_of(lint),
                       "%s: write '%s' as a percentage, or use userSpaceOnUse", *name, value);
        }
    }
}

static void on_start(void *user, const XML_Char *element, const XML_Char **attributes) {
    Lint *lint = user;
    // Drawing programs keep their own notes in elements with a prefix.
    bool is_foreign = strchr(element, ':') && strncmp(element, "svg:", strlen("svg:")) != 0;
    if (lint->unread_depth > 0 || is_one_of(NOTES, element) || is_foreign) {
        lint->unread_depth++;
    } else if (is_one_of(GRADIENTS, element)) {
        check_gradient(lint, attributes);
    } else if (!is_one_of(SHAPES, element)) {
        errors_add(lint->errors, place_of(lint), "the game cannot draw <%s>", element);
        lint->unread_depth++;
    } else {
        check_style(lint, element, attribute_of(attributes, "style"));
        for (; *attributes; attributes += 2) {
            check_property(lint, element, attributes[0], attributes[1]);
        }
    }
}

static void on_end(void *user, const XML_Char *element) {
    (void)element;
    Lint *lint = user;
    lint->unread_depth -= lint->unread_depth > 0;
}

// expat fills entities in, so the checks above see what the game never does. Addresses are not
// drawn.
static void on_entity(void *user, const XML_Char *name, int is_parameter, const XML_Char *value,
                      int length, const XML_Char *base, const XML_Char *system_id,
                      const XML_Char *public_id, const XML_Char *notation) {
    (void)is_parameter, (void)base, (void)system_id, (void)public_id, (void)notation;
    Lint *lint = user;
    if (!value || !memmem(value, (size_t)length, "://", strlen("://"))) {
        errors_add(lint->errors, place_of(lint), "the game does not fill in '&%s;'", name);
    }
}

bool svg_check(Source source, Errors *errors) {
    if (source.bytes.size > SVG_BYTES_MAX) {
        return errors_add(errors, (Place){source.name, 0}, "the file is larger than %d bytes",
                          SVG_BYTES_MAX);
    }
    // expat reads UTF-16 too, and the game does not.
    if (source.bytes.size > 0 && memchr(source.bytes.data, '\0', source.bytes.size)) {
        return errors_add(errors, (Place){source.name, 0}, "save the file as UTF-8");
    }
    size_t errors_before = errors->count;
    Lint lint = {.parser = XML_ParserCreate(NULL), .file = source.name, .errors = errors};
    XML_SetUserData(lint.parser, &lint);
    XML_SetElementHandler(lint.parser, on_start, on_end);
    XML_SetEntityDeclHandler(lint.parser, on_entity);
    if (XML_Parse(lint.parser, (const char *)source.bytes.data, (int)source.bytes.size, true) !=
        XML_STATUS_OK) {
        errors_add(errors, place_of(&lint), "%s", XML_ErrorString(XML_GetErrorCode(lint.parser)));
    }
    XML_ParserFree(lint.parser);
    ARRAY_EACH (gradient, &lint.gradients) {
        free(*gradient);
    }
    ARRAY_FREE(&lint.gradients);
    return errors->count == errors_before;
}
