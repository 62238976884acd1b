// A widget's contents.
#include "client/ui/widget.h"

#include "common/base/number.h"
#include "common/base/text.h"

// Says whether that changed it.
static bool replace(char **owned, const char *text) {
    if (*owned && text ? text_equal(*owned, text) : *owned == text) {
        return false;
    }
    char *copy = text ? text_format("%s", text) : NULL;
    free(*owned);
    *owned = copy;
    return true;
}

void widget_set_text(Widget *widget, const char *text) {
    if (replace(&widget->text, text)) {
        widget->caret = widget->mark = strlen(widget_text(widget));
    }
}

void widget_set_tooltip(Widget *widget, const char *text) {
    replace(&widget->tooltip, text);
}

void widget_set_number(Widget *widget, int64_t number) {
    widget_set_text(widget, number_format(number, 0).text);
}

const char *widget_text(const Widget *widget) {
    return widget->text ? widget->text : "";
}

void widget_clear_rows(Widget *widget) {
    ARRAY_EACH (row, &widget->rows) {
        free(row->text);
    }
    widget->rows.count = 0;
}

void widget_add_row(Widget *widget, Row row) {
    char *text = text_format("%s", row.text);
    row.text = text;
    ARRAY_PUSH(&widget->rows, (OwnedRow){text, row});
}

void widget_set_row(Widget *widget, size_t index, Row row) {
    if (index < widget->rows.count) {
        OwnedRow *owned = &widget->rows.items[index];
        replace(&owned->text, row.text);
        owned->row = (Row){owned->text, row.icon, row.colour};
    }
}

bool widget_is_shown(const Widget *widget) {
    while (widget && !widget->hidden) {
        widget = widget->parent;
    }
    return !widget;
}

bool widget_is_within(const Widget *widget, const Widget *ancestor) {
    while (widget && widget != ancestor) {
        widget = widget->parent;
    }
    return widget == ancestor;
}

void widget_deinit(Widget *widget) {
    widget_clear_rows(widget);
    ARRAY_FREE(&widget->rows);
    free(widget->text);
    free(widget->tooltip);
    free(widget->composition);
}
