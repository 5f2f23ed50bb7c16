#include "cmd/cli/csv_file.h"

#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "cmd/cli/text_file.h"
#include "cmd/text/utf8.h"
#include "parsers/base/array.h"

#include <csv.h>
#include <ctype.h>
#include <sqlite3.h>
#include <stdint.h>
#include <string.h>

#define NOT_FOUND SIZE_MAX

struct reading {
    struct csv_file *file;
    bool is_out_of_memory, after_carriage_return;
};

static void add_cell(struct reading *reading, char *cell)
{
    struct csv_file *file = reading->file;
    if (!ARRAY_RESERVE(file->cells, file->cell_capacity, file->cell_count + 1)) {
        reading->is_out_of_memory = true;
        free(cell);
        return;
    }
    file->cells[file->cell_count++] = cell;
}

// Trims the text. A no-break space, which comes with text pasted from a page, is a space.
static void on_cell(void *bytes, size_t size, void *context)
{
    struct reading *reading = context;
    reading->after_carriage_return = false;
    char *cell = calloc(size + 1, 1);
    if (!cell) {
        reading->is_out_of_memory = true;
        return;
    }
    const char *text = bytes;
    size_t length = 0;
    for (size_t at = 0; at < size; at++) {
        const bool is_no_break = size - at >= 2 && memcmp(text + at, "\xc2\xa0", 2) == 0;
        at += is_no_break;
        cell[length] = (char)(is_no_break ? ' ' : text[at]);
        length += length > 0 || !isspace((unsigned char)cell[length]);
    }
    while (length > 0 && isspace((unsigned char)cell[length - 1]))
        length--;
    cell[length] = '\0';
    add_cell(reading, cell);
}

static void on_row_end(int character, void *context)
{
    struct reading *reading = context;
    if (character != '\n' || !reading->after_carriage_return)
        add_cell(reading, NULL);
    reading->after_carriage_return = character == '\r';
}

static int is_space_only(unsigned char c)
{
    return c == ' ';
}

static bool parse(const char *text, struct csv_file *file, struct error *error)
{
    struct reading reading = {.file = file};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)file->delimiter);
    csv_set_space_func(&parser, is_space_only);
    const bool ok =
        csv_parse(&parser, text, strlen(text), on_cell, on_row_end, &reading) == strlen(text) &&
        csv_fini(&parser, on_cell, on_row_end, &reading) == 0;
    csv_free(&parser);
    return (ok && !reading.is_out_of_memory) || fail_memory(error);
}

bool csv_is_one_of(const char *cell, const char *words)
{
    char word[64] = "|";
    size_t length = 1;
    for (; *cell && length < sizeof word - 2; cell++)
        if (isalpha((unsigned char)*cell))
            word[length++] = (char)tolower((unsigned char)*cell);
    word[length] = '|';
    char choices[256];
    snprintf(choices, sizeof choices, "|%s|", words);
    return strstr(choices, word);
}

static size_t row_length(char *const *cells)
{
    size_t length = 0;
    while (cells[length])
        length++;
    return length;
}

static bool find_columns(char *const *cells, const struct csv_column *columns, size_t count,
                         size_t *positions)
{
    for (size_t i = 0; i < count; i++) {
        positions[i] = NOT_FOUND;
        for (size_t at = row_length(cells); at-- > 0;)
            if (csv_is_one_of(cells[at], columns[i].headings))
                positions[i] = at;
        if (positions[i] == NOT_FOUND && columns[i].is_required)
            return false;
    }
    return true;
}

// A row of blanks is nothing, and nor is a repeat of the headings.
static void take_row(struct csv_file *file, char *const *cells, size_t number,
                     const struct csv_column *columns, size_t count, const size_t *positions)
{
    struct csv_row row = {.number = number};
    const size_t length = row_length(cells);
    for (size_t at = file->heading_count; at < length && !row.surplus; at++)
        row.surplus = *cells[at] ? cells[at] : NULL;
    size_t repeated[CSV_MAX_COLUMNS];
    bool has_text = false;
    for (size_t i = 0; i < count; i++) {
        row.cells[i] = positions[i] < length ? cells[positions[i]] : "";
        has_text |= *row.cells[i] != '\0';
    }
    if (has_text && cells[0][0] != '#' && !find_columns(cells, columns, count, repeated))
        file->rows[file->row_count++] = row;
}

// Gives the row of headings, or NULL.
static char *const *take_rows(struct csv_file *file, const struct csv_column *columns, size_t count,
                              size_t *positions)
{
    size_t headings = NOT_FOUND;
    size_t number = 1;
    for (size_t at = 0; at < file->cell_count; at += row_length(file->cells + at) + 1, number++) {
        if (headings != NOT_FOUND) {
            take_row(file, file->cells + at, number, columns, count, positions);
        } else if (find_columns(file->cells + at, columns, count, positions)) {
            headings = at;
            file->heading_count = row_length(file->cells + at);
        }
    }
    return headings == NOT_FOUND ? NULL : file->cells + headings;
}

static bool is_known(const char *heading, const struct csv_column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (csv_is_one_of(heading, columns[i].headings))
            return true;
    return false;
}

// Other columns are passed over, so a misspelt heading would silently widen what its rows mean.
static bool check_spelling(const char *path, char *const *headings, const struct csv_column *column,
                           const struct csv_column *columns, size_t count, struct error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(column->headings, "|"), column->headings);
    struct suggestion nearest = {.typed = name};
    for (; *headings; headings++)
        if (strlen(*headings) <= strlen(name) + 1 && !is_known(*headings, columns, count))
            suggestion_consider(&nearest, *headings);
    if (!nearest.best || strlen(name) < 4)
        return true;
    error_set(error, "%s: the heading '%s' is not known", path, nearest.best);
    error_hint(error, "did you mean '%s'? If not, rename the column", name);
    return false;
}

// A name with such a character would match nothing, and nobody would know why.
static bool check_characters(const char *cell, struct error *error)
{
    for (const char *at = cell, *end = at + strlen(at); at < end;) {
        const uint32_t code = next_character(&at, end);
        if (code == '\n' || code == '\r')
            return fail(error, "a cell runs over a line; is a quote left open?");
        if (code < ' ')
            return fail(error, "'%s' has the control character U+%04X", cell, (unsigned)code);
        if (code == NOT_A_CHARACTER) {
            error_set(error, "its text is not UTF-8");
            error_hint(error, "in a spreadsheet, save the file as 'CSV UTF-8'");
            return false;
        }
    }
    return true;
}

// A cell past the last heading is a note, or else the rest of a value, such as 1,000, that was
// split.
static bool check_surplus(const char *path, const struct csv_row *row, struct error *error)
{
    if (!row->surplus || *row->surplus == '#')
        return true;
    if (!isdigit((unsigned char)*row->surplus)) {
        warn("%s: row %zu: '%s' is under no heading, so it is passed over", path, row->number,
             row->surplus);
        return true;
    }
    error_set(error, "'%s' is under no heading", row->surplus);
    error_hint(error, "write a number with no comma, or put quotes round it");
    return false;
}

static bool check_row(const char *path, const struct csv_row *row, struct error *error)
{
    bool ok = check_surplus(path, row, error);
    for (size_t i = 0; ok && i < CSV_MAX_COLUMNS && row->cells[i]; i++)
        ok = check_characters(row->cells[i], error);
    if (!ok)
        csv_explain_row(path, row, error);
    return ok;
}

static bool fail_headings(const char *path, const struct csv_column *columns, size_t count,
                          struct error *error)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    for (size_t i = 0; i < count; i++)
        if (columns[i].is_required)
            sqlite3_str_appendf(names, "%s%.*s", sqlite3_str_length(names) ? "," : "",
                                (int)strcspn(columns[i].headings, "|"), columns[i].headings);
    error_set(error, "%s: there is no row of headings; it needs at least %s", path,
              sqlite3_str_value(names));
    sqlite3_free(sqlite3_str_finish(names));
    return false;
}

// The delimiter is the one that makes the headings appear.
bool csv_file_read(const char *path, const struct csv_column *columns, size_t column_count,
                   struct csv_file *file, struct error *error)
{
    *file = (struct csv_file){0};
    char *text = read_text_file(path, error);
    bool ok = text;
    char *const *headings = NULL;
    size_t positions[CSV_MAX_COLUMNS];
    for (const char *delimiter = ",;\t|"; ok && !headings && *delimiter; delimiter++) {
        csv_file_free(file);
        *file = (struct csv_file){.delimiter = *delimiter};
        ok = parse(text, file, error);
        file->rows = ok ? calloc(file->cell_count / 2 + 1, sizeof *file->rows) : NULL;
        ok = ok && (file->rows || fail_memory(error));
        headings = ok ? take_rows(file, columns, column_count, positions) : NULL;
    }
    sqlite3_free(text);
    if (!headings)
        return ok && fail_headings(path, columns, column_count, error);
    for (size_t i = 0; ok && i < column_count; i++)
        ok = positions[i] != NOT_FOUND ||
             check_spelling(path, headings, &columns[i], columns, column_count, error);
    for (size_t i = 0; ok && i < file->row_count; i++)
        ok = check_row(path, &file->rows[i], error);
    return ok;
}

void csv_file_free(struct csv_file *file)
{
    for (size_t i = 0; i < file->cell_count; i++)
        free(file->cells[i]);
    free(file->cells);
    free(file->rows);
}

void csv_explain_row(const char *path, const struct csv_row *row, struct error *error)
{
    char place[512];
    snprintf(place, sizeof place, "%s: row %zu", path, row->number);
    error_prefix(error, place);
    error->is_usage = false;
}
