// Line breaking, shrinking and alignment.
#include "client/ui/typeset.h"

#include "client/ui/letters.h"

#define ELLIPSIS "…"

static const float LINE_SPACING = 1.3F;
// Text still fits a box that was made from its own measurements.
static const float ROUNDING = 0.01F;
static const float SHRINK_MOST = 2.0F / 3;

typedef struct {
    const Ui *ui;
    const char *text;
    float width;
    TextStyle style;
} Typesetting;

typedef struct {
    size_t start, end;
    size_t next; // Where the following line starts.
} Line;

float text_width(const Ui *ui, Bytes text, float size) {
    return text.size > 0 ? ui->device->text_width(ui->device, text, size) : 0;
}

static float span_width(const Typesetting *paragraph, size_t from, size_t to) {
    return text_width(paragraph->ui, text_span(paragraph->text, from, to), paragraph->style.size);
}

// The end of the longest run of letters that fits `width`; at least one letter.
static size_t fit_letters(const Typesetting *paragraph, size_t start, size_t end, float width) {
    size_t fitted = start + letter_at(paragraph->text + start).size;
    while (fitted < end) {
        size_t longer = fitted + letter_at(paragraph->text + fitted).size;
        if (span_width(paragraph, start, longer) > width) {
            break;
        }
        fitted = longer;
    }
    return fitted;
}

static Line line_from(const Typesetting *paragraph, size_t start) {
    const char *text = paragraph->text;
    size_t end = start + strcspn(text + start, "\n");
    if (!paragraph->style.wrap ||
        span_width(paragraph, start, end) <= paragraph->width + ROUNDING) {
        return (Line){start, end, end + (text[end] == '\n')};
    }
    size_t fitted = start;
    for (size_t at = start; at < end;) {
        Letter letter = letter_at(text + at);
        at += letter.size;
        if (letters_may_break(letter.code, letter_at(text + at).code)) {
            if (span_width(paragraph, start, at) > paragraph->width) {
                break;
            }
            fitted = at;
        }
    }
    if (fitted == start) {
        fitted = fit_letters(paragraph, start, end, paragraph->width);
    }
    return (Line){start, fitted, fitted + strspn(text + fitted, " ")};
}

// The last line needs no gap below it.
static float height_of(float lines, float size) {
    return lines > 0 ? ((lines - 1) * LINE_SPACING + 1) * size : 0;
}

static Size measure(const Typesetting *paragraph) {
    float width = 0;
    float lines = 0;
    for (size_t at = 0; paragraph->text[at];) {
        Line line = line_from(paragraph, at);
        width = fmaxf(width, span_width(paragraph, line.start, line.end));
        lines++;
        at = line.next;
    }
    return (Size){width, height_of(lines, paragraph->style.size)};
}

static Typesetting paragraph_of(const Ui *ui, const char *text, float width, TextStyle style) {
    style.size = style.size > 0 ? style.size : TEXT_SIZE_DEFAULT;
    style.colour = style.colour ? style.colour : COLOUR_PARCHMENT;
    return (Typesetting){ui, text, width, style};
}

Size text_extent(const Ui *ui, const char *text, float width, TextStyle style) {
    Typesetting paragraph = paragraph_of(ui, text, width, style);
    return measure(&paragraph);
}

static void draw_row(DrawList *list, const Typesetting *paragraph, Line line, Rect row,
                     bool cut_short) {
    const TextStyle *style = &paragraph->style;
    float mark = 0;
    if (cut_short || span_width(paragraph, line.start, line.end) > row.width + ROUNDING) {
        mark = text_width(paragraph->ui, bytes_of_text(ELLIPSIS), style->size);
        if (line.end > line.start) {
            line.end = fit_letters(paragraph, line.start, line.end, row.width - mark);
        }
    }
    float width = span_width(paragraph, line.start, line.end);
    Spot at = {rect_align(row, style->align, (Size){width + mark, 0}).x, rect_centre(row).y};
    draw_text_line(list, text_span(paragraph->text, line.start, line.end), at, style->size,
                   style->colour, style->outline);
    if (mark > 0) {
        draw_text_line(list, bytes_of_text(ELLIPSIS), (Spot){at.x + width, at.y}, style->size,
                       style->colour, style->outline);
    }
}

static bool fits(Size extent, Rect box) {
    return extent.width <= box.width + ROUNDING && extent.height <= box.height + ROUNDING;
}

bool draw_text(DrawList *list, const Ui *ui, const char *text, Rect box, TextStyle style) {
    Typesetting paragraph = paragraph_of(ui, text, box.width, style);
    float smallest = paragraph.style.size * SHRINK_MOST;
    Size extent = measure(&paragraph);
    while (!fits(extent, box) && paragraph.style.size - 1 >= smallest) {
        paragraph.style.size--;
        extent = measure(&paragraph);
    }
    float size = paragraph.style.size;
    Size shown = {box.width, fminf(extent.height, fmaxf(box.height, size))};
    Rect block = rect_align(box, style.align, shown);
    Rect row = {box.x, block.y, box.width, size};
    for (size_t at = 0; text[at];) {
        Line line = line_from(&paragraph, at);
        at = line.next;
        bool no_more_room = row.y + height_of(2, size) > block.y + block.height + 1;
        draw_row(list, &paragraph, line, row, no_more_room && text[at]);
        if (no_more_room) {
            break;
        }
        row.y += size * LINE_SPACING;
    }
    return fits(extent, box);
}
