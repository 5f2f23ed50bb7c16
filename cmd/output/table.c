// An aligned table for people. A long result is laid out a page at a time, in bounded memory.
#include "cmd/cli/message.h"
#include "cmd/output/prose.h"
#include "cmd/output/rows.h"
#include "cmd/output/sparklines.h"
#include "cmd/output/table_layout.h"
#include "cmd/output/writer.h"
#include "cmd/text/number.h"
#include "cmd/text/utf8.h"
#include "cmd/text/width.h"
#include "parsers/base/platform.h"
#include "schema/sql.h"

#include <math.h>
#include <stdlib.h>

enum {
    PAGE_ROWS = 10000,
    NAMES_IN_NOTE = 4,
};

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

// A cell on its way out, one line at a time.
struct cell {
    sqlite3_str *text;
    const char *rest;
};

struct table {
    struct value *rows[PAGE_ROWS];
    size_t row_count, column_count;
    struct table_column *columns;
    struct cell *cells;
    struct series series;
    int limit;
    bool has_colour;
};

static const char *set_cell(struct table *table, size_t index, const struct value *value)
{
    const struct table_column *column = &table->columns[index];
    struct cell *cell = &table->cells[index];
    sqlite3_str_reset(cell->text);
    if (value_is_number(value) && column->column->role != ROLE_KEY) {
        append_with_unit(cell->text, column->column, value, column->decimals);
    } else {
        append_printable(cell->text, value);
    }
    return cell->rest = text_of(cell->text);
}

static const char *set_name(struct table *table, size_t index)
{
    const struct value name = value_string(table->columns[index].column->name);
    return set_cell(table, index, &name);
}

static void raise_to(int *most, int value)
{
    if (value > *most)
        *most = value;
}

static void measure_name(struct table_column *column, const char *name)
{
    column->name_width = column->folded_name_width = width_of(name, strlen(name));
    for (const char *at = name; (at = strchr(at, '_')); at++) {
        int width = width_of(name, (size_t)(at + 1 - name));
        raise_to(&width, column->name_width - width);
        if (width < column->folded_name_width)
            column->folded_name_width = width;
    }
}

static void measure_cell(struct table_column *column, const char *text, bool may_wrap)
{
    raise_to(&column->cell_width, width_of(text, strlen(text)));
    while (*text) {
        const size_t length = strcspn(text, may_wrap ? " " : "");
        raise_to(&column->word_width, width_of(text, length));
        text += length + (text[length] == ' ');
    }
}

// A report's figure is read at a glance: two decimals, or two digits of a small number.
static int decimals_to_read(const struct value *value)
{
    int decimals = decimals_to_show(value);
    while (decimals > 2 && fabs(value_as_real(value)) * pow(10, decimals - 1) >= 10)
        decimals--;
    return decimals;
}

static void measure(struct table *table, size_t index, const struct column *described)
{
    struct table_column *column = &table->columns[index];
    *column = (struct table_column){.column = described, .is_constant = table->row_count > 0};
    for (size_t row = 0; row < table->row_count; row++) {
        const struct value *value = &table->rows[row][index];
        column->warns |= strstr(described->name, "complete_pct") && value_as_real(value) < 100 &&
                         !strstr(described->name, "_ratio");
        column->is_numeric |= value_is_number(value);
        column->is_constant &= values_equal(value, &table->rows[0][index]);
        if (isfinite(value_as_real(value)))
            column->largest = fmax(column->largest, value_as_real(value));
        raise_to(&column->decimals,
                 described->meaning ? decimals_to_read(value) : decimals_to_show(value));
    }
    if (column->largest > 0 && strcmp(column_unit(described), "%") == 0)
        column->largest = fmax(column->largest, 100);
    measure_name(column, set_name(table, index));
    for (size_t row = 0; row < table->row_count; row++) {
        const struct value *value = &table->rows[row][index];
        measure_cell(column, set_cell(table, index, value), value->type == VALUE_TEXT);
    }
}

static void append_styled(const struct table *table, sqlite3_str *line, const char *style)
{
    if (table->has_colour)
        sqlite3_str_appendall(line, style);
}

// Gives the width used.
static int append_bar(const struct table *table, sqlite3_str *line, double share)
{
    static const char *const parts[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int eighths = (int)lround(fmin(share, 1) * BAR_WIDTH * 8);
    raise_to(&eighths, 1);
    int width = 0;
    append_styled(table, line, CYAN);
    for (; eighths > 0; eighths -= 8, width++)
        sqlite3_str_appendall(line, parts[eighths < 8 ? eighths : 8]);
    append_styled(table, line, PLAIN);
    return width;
}

// Appends the next line of each cell, and says whether any has more. Bars are drawn from `values`.
static bool append_line(struct table *table, sqlite3_str *line, char separator,
                        const struct value *values)
{
    bool has_more = false;
    int blanks = 0; // Held back, so that no line ends in them.
    for (size_t i = 0; i < table->column_count; i++) {
        const struct table_column *column = &table->columns[i];
        struct cell *cell = &table->cells[i];
        if (column->placement != PLACE_IN_TABLE)
            continue;
        const size_t length = line_length(cell->rest, column->width, separator);
        const int padding = column->width - width_of(cell->rest, length);
        blanks += column->is_numeric ? padding : 0;
        if (length > 0) {
            sqlite3_str_appendchar(line, blanks, ' ');
            sqlite3_str_append(line, cell->rest, (int)length);
            blanks = 0;
        }
        blanks += (column->is_numeric ? 0 : padding) + COLUMN_GAP;
        cell->rest += length + strspn(cell->rest + length, " ");
        has_more |= *cell->rest != '\0';
        blanks += column->has_bar ? BAR_WIDTH + 1 : 0;
        if (column->has_bar && values && value_as_real(&values[i]) > 0) {
            sqlite3_str_appendchar(line, 1, ' ');
            blanks -= 1 + append_bar(table, line, value_as_real(&values[i]) / column->largest);
        }
    }
    return has_more;
}

static void append_lifted_keys(struct table *table, sqlite3_str *out)
{
    int used = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const struct table_column *column = &table->columns[i];
        if (column->placement != PLACE_ABOVE || column->cell_width == 0)
            continue;
        const int width = column->name_width + 2 + column->cell_width;
        const bool fits = used + 3 + width <= table->limit;
        sqlite3_str_appendall(out, used == 0 ? "" : fits ? "   " : "\n");
        used = width + (used && fits ? used + 3 : 0);
        sqlite3_str_appendf(out, "%s: ", set_name(table, i));
        sqlite3_str_appendall(out, set_cell(table, i, &table->rows[0][i]));
    }
    sqlite3_str_appendall(out, used ? "\n\n" : "");
}

static void append_heading(struct table *table, sqlite3_str *out)
{
    append_lifted_keys(table, out);
    for (size_t i = 0; i < table->column_count; i++)
        set_name(table, i);
    for (bool has_more = true; has_more; sqlite3_str_appendall(out, "\n")) {
        append_styled(table, out, BOLD);
        has_more = append_line(table, out, '_', NULL);
        append_styled(table, out, PLAIN);
    }
    append_styled(table, out, FAINT);
    int gap = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const struct table_column *column = &table->columns[i];
        if (column->placement != PLACE_IN_TABLE)
            continue;
        sqlite3_str_appendchar(out, gap, ' ');
        sqlite3_str_appendchar(out, column->width + (column->has_bar ? BAR_WIDTH + 1 : 0), '-');
        gap = COLUMN_GAP;
    }
    append_styled(table, out, PLAIN);
    sqlite3_str_appendall(out, "\n");
}

static void forget_rows(struct table *table)
{
    while (table->row_count > 0)
        free(table->rows[--table->row_count]);
}

static bool write_page(struct output *output, struct error *error)
{
    struct table *table = output->state;
    for (size_t i = 0; i < table->column_count; i++)
        measure(table, i, &output->sheet->columns[i]);
    table_fit(table->columns, table->column_count, table->limit, output->settings.wide);
    sqlite3_str *page = sqlite3_str_new(NULL);
    if (!output->settings.is_document &&
        (output->sheet_count > 0 || output->row_count > table->row_count))
        sqlite3_str_appendall(page, "\n");
    append_heading(table, page);
    for (size_t row = 0; row < table->row_count; row++) {
        const struct value *values = table->rows[row];
        for (size_t i = 0; i < table->column_count; i++)
            set_cell(table, i, &values[i]);
        for (bool has_more = true; has_more; values = NULL) {
            has_more = append_line(table, page, ' ', values);
            sqlite3_str_appendall(page, "\n");
        }
    }
    forget_rows(table);
    const bool ok = !sqlite3_str_errcode(page);
    fputs(text_of(page), output->file.stream);
    text_free(page);
    fflush(output->file.stream);
    return (ok || fail_memory(error)) && whole_file_check(&output->file, error);
}

static void note_hidden_columns(struct table *table)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    int count = 0;
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].placement == PLACE_NOWHERE && count++ < NAMES_IN_NOTE)
            sqlite3_str_appendf(names, "%s%s", count > 1 ? ", " : "", set_name(table, i));
    if (count > NAMES_IN_NOTE)
        sqlite3_str_appendf(names, " and %d more", count - NAMES_IN_NOTE);
    if (count > 0)
        note("--wide adds %s", text_of(names));
    text_free(names);
}

static void release(struct output *output)
{
    struct table *table = output->state;
    forget_rows(table);
    while (table->column_count > 0)
        text_free(table->cells[--table->column_count].text);
    series_free(&table->series);
    free(table->cells);
    free(table->columns);
}

static bool begin(struct output *output, struct error *error)
{
    struct table *table = output->state;
    const size_t count = output->sheet->column_count;
    release(output);
    series_start(&table->series, judge_of(output->sheet, &output->suspects));
    table->limit = output->settings.wide ? 0 : stream_width(output->file.stream);
    if (output->settings.is_document) {
        table->limit = document_width(output);
        fputc('\n', output->file.stream);
        write_fence(output);
    }
    table->has_colour = !output->settings.is_markdown && wants_colour(output->file.stream);
    if (output->settings.many_sheets)
        fprintf(output->file.stream, table->has_colour ? "%s\x1b[1m%s\x1b[0m\n" : "%s%s\n",
                output->sheet_count ? "\n" : "", output->sheet->title);
    table->columns = calloc(count, sizeof *table->columns);
    table->cells = calloc(count, sizeof *table->cells);
    if (!table->columns || !table->cells)
        return fail_memory(error);
    while (table->column_count < count)
        table->cells[table->column_count++].text = sqlite3_str_new(NULL);
    return true;
}

static bool row(struct output *output, const struct value *values, struct error *error)
{
    struct table *table = output->state;
    if (table->row_count == PAGE_ROWS && !write_page(output, error))
        return false;
    table->rows[table->row_count] = row_copy(values, table->column_count);
    return (table->rows[table->row_count++] || fail_memory(error)) &&
           series_add(&table->series, values, error);
}

static bool end(struct output *output, const char *remark, struct error *error)
{
    const bool shows_remark = remark && output->settings.many_sheets;
    if ((output->row_count > 0 || !shows_remark) && !write_page(output, error))
        return false;
    if (shows_remark)
        fprintf(output->file.stream, "(%s)\n", remark);
    struct table *table = output->state;
    if (!write_sparklines(output->file.stream, &table->series, table->limit, error))
        return false;
    write_fence(output);
    if (output->row_count > 0 && !output->settings.is_document)
        note_hidden_columns(table);
    return true;
}

const struct writer table_writer = {
    .state_size = sizeof(struct table),
    .begin = begin,
    .row = row,
    .end = end,
    .passage = write_text_passage,
    .release = release,
};
