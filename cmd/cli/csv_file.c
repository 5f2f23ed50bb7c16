#include "cmd/cli/csv_file.h"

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

static bool is_note_heading(const char *heading)
{
    return *heading == '#' ||
           csv_is_one_of(heading, "note|notes|comment|comments|remark|remarks|description|reason|"
                                  "why|source|meaning|ticket");
}

// The first filled cell that would be passed over, though it is no note.
static void find_stray(struct csv_row *row, char *const *cells, char *const *headings,
                       const size_t *positions, size_t count)
{
    const size_t heading_count = row_length(headings);
    for (size_t at = 0; cells[at] && !row->stray; at++) {
        const char *heading = at < heading_count ? headings[at] : "";
        bool is_read = false;
        for (size_t i = 0; i < count; i++)
            is_read |= positions[i] == at;
        if (!is_read && *cells[at] == '#')
            return; // A comment may have commas in it.
        if (!is_read && *cells[at] && !is_note_heading(heading)) {
            row->stray = cells[at];
            row->stray_heading = heading;
        }
    }
}

// A row of blanks is nothing, and nor is a repeat of the headings.
static void take_row(struct csv_file *file, char *const *cells, char *const *headings,
                     size_t number, const struct csv_column *columns, size_t count,
                     const size_t *positions)
{
    struct csv_row row = {.number = number};
    const size_t length = row_length(cells);
    size_t repeated[CSV_MAX_COLUMNS];
    bool has_text = false;
    for (size_t i = 0; i < count; i++) {
        row.cells[i] = positions[i] < length ? cells[positions[i]] : "";
        has_text |= *row.cells[i] != '\0';
    }
    if (!has_text || cells[0][0] == '#' || find_columns(cells, columns, count, repeated))
        return;
    find_stray(&row, cells, headings, positions, count);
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
            take_row(file, file->cells + at, file->cells + headings, number, columns, count,
                     positions);
        } else if (find_columns(file->cells + at, columns, count, positions)) {
            headings = at;
        }
    }
    return headings == NOT_FOUND ? NULL : file->cells + headings;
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

// The columns' first names, with commas between them. Free it with sqlite3_free().
static char *names_of(const struct csv_column *columns, size_t count, bool only_required)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    for (size_t i = 0; i < count; i++)
        if (columns[i].is_required || !only_required)
            sqlite3_str_appendf(names, "%s%.*s", sqlite3_str_length(names) ? "," : "",
                                (int)strcspn(columns[i].headings, "|"), columns[i].headings);
    return sqlite3_str_finish(names);
}

static bool fail_heading(const char *heading, const struct csv_column *columns, size_t count,
                         struct error *error)
{
    char names[CSV_MAX_COLUMNS][32];
    struct suggestion nearest = {.typed = heading};
    for (size_t i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "%.*s", (int)strcspn(columns[i].headings, "|"),
                 columns[i].headings);
        if (csv_is_one_of(heading, columns[i].headings))
            return fail(error, "the heading '%s' is a second column for %s", heading, names[i]);
        suggestion_consider(&nearest, names[i]);
    }
    char *known = names_of(columns, count, false);
    error_set(error, "the heading '%s' is not known", heading);
    if (nearest.best)
        error_hint(error, "did you mean '%s'? A column of your own is headed '#%s'", nearest.best,
                   heading);
    else
        error_hint(error, "the headings are %s; a column of your own is headed '#%s'",
                   known ? known : "", heading);
    sqlite3_free(known);
    return false;
}

// A cell that was passed over could be meant to narrow its row, or be the rest of a value.
static bool check_stray(const struct csv_row *row, const struct csv_column *columns, size_t count,
                        struct error *error)
{
    if (!row->stray)
        return true;
    if (*row->stray_heading)
        return fail_heading(row->stray_heading, columns, count, error);
    error_set(error, "'%s' is under no heading", row->stray);
    error_hint(error, "put quotes round a value that has a comma in it, and start a note with #");
    return false;
}

static bool check_row(const char *path, const struct csv_row *row, const struct csv_column *columns,
                      size_t count, struct error *error)
{
    bool ok = check_stray(row, columns, count, error);
    for (size_t i = 0; ok && i < CSV_MAX_COLUMNS && row->cells[i]; i++)
        ok = check_characters(row->cells[i], error);
    if (!ok)
        csv_explain_row(path, row, error);
    return ok;
}

static bool fail_headings(const char *path, const struct csv_column *columns, size_t count,
                          struct error *error)
{
    char *names = names_of(columns, count, true);
    error_set(error, "%s: there is no row of headings; it needs at least %s", path,
              names ? names : "");
    sqlite3_free(names);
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
    for (size_t i = 0; ok && i < file->row_count; i++)
        ok = check_row(path, &file->rows[i], columns, column_count, error);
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
