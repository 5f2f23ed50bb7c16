#include "cmd/output/sheet.h"
#include "cmd/show/printer.h"
#include "cmd/text/number.h"
#include "cmd/text/utf8.h"
#include "cmd/text/width.h"
#include "parsers/records/field.h"
#include "schema/sql.h"

#include <ctype.h>
#include <stdio.h>

enum {
    GAP = 2,
    TITLED = 1,
};

struct label_text {
    char text[64];
};

static const char *unit_of_key(const char *key)
{
    return column_unit(&(struct column){.name = key});
}

// "mean_cpu_us" reads "Mean CPU": its unit goes after the number.
static struct label_text label_of_key(const char *key)
{
    static const char *const initials[] = {"cpu", "cf", "cics", "lpar", "qsg", "utc", "mq", "smf"};
    struct label_text label;
    const char *unit = *unit_of_key(key) ? strrchr(key, '_') : NULL;
    snprintf(label.text, sizeof label.text, "%.*s", unit ? (int)(unit - key) : (int)strlen(key),
             key);
    for (char *word = label.text; *word; word += *word == ' ') {
        const size_t length = strcspn(word, "_");
        size_t capitals = word == label.text;
        for (size_t i = 0; i < COUNT_OF(initials); i++)
            if (strlen(initials[i]) == length && strncmp(word, initials[i], length) == 0)
                capitals = length;
        for (size_t i = 0; i < capitals; i++)
            word[i] = (char)toupper((unsigned char)word[i]);
        word += length;
        *word = *word ? ' ' : '\0';
    }
    return label;
}

static struct label_text label_of(const struct item *item)
{
    struct label_text label;
    snprintf(label.text, sizeof label.text, "%s", item->key);
    return item->field ? label : label_of_key(item->key);
}

// The outermost title is at the margin, and so are those of the groups in it.
static void begin_line(const struct printer *printer, bool is_title)
{
    int titles = 0;
    for (size_t i = 0; i < printer->depth; i++)
        titles += printer->closers[i] == TITLED;
    sqlite3_str_appendchar(printer->text, is_title && titles <= 1 ? 0 : GAP, ' ');
}

static void begin_paragraph(struct printer *printer)
{
    sqlite3_str_appendall(printer->text, printer->has_member ? "\n" : "");
    printer->has_member = true;
}

static void open_group(struct printer *printer, const char *key, const char *title)
{
    (void)key;
    if (title) {
        const struct value text = value_string(title);
        begin_paragraph(printer);
        begin_line(printer, true);
        append_printable(printer->text, &text);
        sqlite3_str_appendall(printer->text, "\n");
        printer->has_member = false;
    }
    printer->closers[printer->depth++] = title ? TITLED : 0;
}

static void open_list(struct printer *printer, const char *key)
{
    open_group(printer, key, NULL);
}

static void close_last(struct printer *printer)
{
    printer->has_member |= printer->closers[--printer->depth] == TITLED;
}

static void pass_over_name(struct printer *printer, const char *key, struct value value)
{
    (void)printer, (void)key, (void)value;
}

static void append_quantity(sqlite3_str *out, const struct value *value, const char *unit)
{
    if (!value_is_number(value)) {
        append_printable(out, value);
        return;
    }
    append_for_people(out, value, decimals_to_show(value));
    sqlite3_str_appendall(out, unit);
}

// An id or an offset has no separators, so that it can be copied into a command.
static void append_item_value(sqlite3_str *out, const struct item *item)
{
    const char *unit = item->field ? item->field->unit : unit_of_key(item->key);
    if (item->value.type == VALUE_NULL) {
        sqlite3_str_appendall(out, "(none)");
    } else if (item->value.type == VALUE_TEXT ||
               (item->value.type == VALUE_INTEGER && (!*unit || strcmp(unit, "address") == 0))) {
        append_printable(out, &item->value);
    } else if (!item->field) {
        append_quantity(out, &item->value, unit);
    } else {
        append_quantity(out, &item->value, "");
        if (strcmp(unit, "count") != 0 && strcmp(unit, "unconfirmed") != 0)
            sqlite3_str_appendf(out, " %s", strcmp(unit, "microseconds") == 0 ? "µs" : unit);
    }
}

static int wider(int width, const char *text)
{
    const int own = width_of(text, strlen(text));
    return own > width ? own : width;
}

static void print_items(struct printer *printer, const struct item *items, size_t count)
{
    int label_width = 0;
    int ibm_width = 0;
    for (const struct item *item = items; item < items + count; item++) {
        label_width = wider(label_width, label_of(item).text);
        ibm_width = wider(ibm_width, printer->is_wide && item->field ? item->field->ibm_name : "");
    }
    if (count > 0)
        begin_paragraph(printer);
    for (const struct item *item = items; item < items + count; item++) {
        const bool is_blank = item->value.type == VALUE_TEXT && item->value.length == 0;
        begin_line(printer, false);
        if (ibm_width > 0)
            sqlite3_str_appendf(printer->text, "%-*s", ibm_width + GAP,
                                item->field ? item->field->ibm_name : "");
        sqlite3_str_appendf(printer->text, "%-*s", is_blank ? 0 : label_width + GAP,
                            label_of(item).text);
        append_item_value(printer->text, item);
        sqlite3_str_appendall(printer->text, "\n");
    }
}

// Row 0 is the headings. Gives the cell's width.
static int format_cell(sqlite3_str *cell, const struct grid *grid, size_t row, size_t column)
{
    sqlite3_str_reset(cell);
    if (row == 0)
        sqlite3_str_appendall(cell, label_of_key(grid->headings[column]).text);
    else
        append_quantity(cell, &grid->cells[row - 1][column], unit_of_key(grid->headings[column]));
    return wider(0, text_of(cell));
}

// A column with nothing under its heading has no width.
static int column_width(sqlite3_str *cell, const struct grid *grid, size_t column)
{
    int width = 0;
    for (size_t row = grid->row_count + 1; row-- > 0;) {
        const int own = format_cell(cell, grid, row, column);
        width = own > width && (row > 0 || width > 0) ? own : width;
    }
    return width;
}

static void print_grid(struct printer *printer, const struct grid *grid)
{
    if (grid->row_count == 0)
        return;
    sqlite3_str *cell = sqlite3_str_new(NULL);
    int widths[GRID_MAX_COLUMNS];
    for (size_t column = 0; column < grid->column_count; column++)
        widths[column] = column_width(cell, grid, column);
    begin_paragraph(printer);
    for (size_t row = 0; row <= grid->row_count; row++) {
        int blanks = 0; // Owed to the next cell that has text, so that no line ends in them.
        begin_line(printer, false);
        for (size_t column = 0; column < grid->column_count; column++) {
            if (widths[column] == 0)
                continue;
            const int spare = widths[column] - format_cell(cell, grid, row, column);
            blanks += column > 0 ? GAP + spare : 0;
            if (spare == widths[column])
                continue;
            sqlite3_str_appendf(printer->text, "%*s%s", blanks, "", text_of(cell));
            blanks = column > 0 ? 0 : spare;
        }
        sqlite3_str_appendall(printer->text, "\n");
    }
    text_free(cell);
}

const struct printer_kind text_printer = {open_group,     open_list,   close_last,
                                          pass_over_name, print_items, print_grid};
