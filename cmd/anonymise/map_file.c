#include "cmd/anonymise/map_file.h"

#include "cmd/anonymise/stand_in.h"
#include "cmd/anonymise/vocabulary.h"
#include "cmd/output/whole_file.h"

#include <csv.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SHIFT_KIND "shift"
#define STAND_IN_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._:()"

enum {
    KIND,
    NAME,
    STAND_IN,
    COLUMN_COUNT,
};

enum {
    GUARD = '\'', // Before a name that a spreadsheet would run, trim or take for a number.
    OWNER_ONLY = 0600,
};

struct reading {
    struct map_file *map;
    struct name_table *names;
    struct error *error;
    char *cells[COLUMN_COUNT];
    size_t cell_count, row;
    bool ok;
};

static bool take_shift(struct reading *reading, const char *text)
{
    char *end;
    const long long days = strtoll(text, &end, 10);
    reading->map->shift_days = days;
    return (!*end && days >= -MAX_SHIFT_DAYS && days <= MAX_SHIFT_DAYS) ||
           fail(reading->error, "'%s' is not a number of days", text);
}

static bool take_row(struct reading *reading)
{
    char *const *cells = reading->cells;
    struct error *error = reading->error;
    if (reading->cell_count < COLUMN_COUNT || !*cells[NAME] || !*cells[STAND_IN])
        return fail(error, "it needs a kind, a name and a stand-in");
    const char *stand_in = cells[STAND_IN];
    if (strcmp(cells[KIND], SHIFT_KIND) == 0)
        return take_shift(reading, stand_in);
    enum holds kind = HOLDS_SYSTEM;
    while (kind <= HOLDS_LABEL && strcmp(cells[KIND], name_kinds[kind].noun) != 0)
        kind++;
    if (kind > HOLDS_LABEL)
        return fail(error, "'%s' is not a kind of name", cells[KIND]);
    if (stand_in[strspn(stand_in, STAND_IN_CHARACTERS)] || strlen(stand_in) > STAND_IN_MAX)
        return fail(error, "'%s' cannot be a stand-in", stand_in);
    if (name_table_has_stand_in(reading->names, stand_in) || is_common_word(kind, stand_in))
        return fail(error, "'%s' stands for another name already", stand_in);
    return name_table_add(reading->names, kind, cells[NAME] + (*cells[NAME] == GUARD), stand_in,
                          error);
}

static void on_cell(void *text, size_t length, void *context)
{
    struct reading *reading = context;
    if (reading->ok && reading->cell_count == COLUMN_COUNT && length > 0)
        reading->ok =
            fail(reading->error, "it has a fourth column, which rewriting the map would lose");
    if (!reading->ok || reading->cell_count == COLUMN_COUNT)
        return;
    char *cell = calloc(length + 1, 1);
    reading->ok = cell || fail_memory(reading->error);
    if (cell)
        reading->cells[reading->cell_count++] = length ? memcpy(cell, text, length) : cell;
}

static void drop_cells(struct reading *reading)
{
    while (reading->cell_count > 0)
        free(reading->cells[--reading->cell_count]);
}

static void on_row(int character, void *context)
{
    (void)character;
    struct reading *reading = context;
    bool is_blank = true;
    for (size_t i = 0; i < reading->cell_count; i++)
        is_blank &= !*reading->cells[i];
    if (reading->ok) {
        reading->ok = is_blank || take_row(reading);
        reading->row += reading->ok;
    }
    drop_cells(reading);
}

// A spreadsheet may have saved it with a byte order mark, quotes and another delimiter.
static bool read_headings(FILE *file, unsigned char *delimiter)
{
    char line[64];
    size_t length = 0;
    for (int c; length < sizeof line - 1 && (c = getc(file)) != EOF && c != '\n' && c != '\r';)
        if (c != '"' && c < 0x80)
            line[length++] = (char)c;
    line[length] = '\0';
    char expected[sizeof line];
    *delimiter = length > 4 ? (unsigned char)line[4] : ',';
    snprintf(expected, sizeof expected, "kind%cname%cstand_in", *delimiter, *delimiter);
    return strncmp(line, expected, strlen(expected)) == 0;
}

static bool read_rows(FILE *file, unsigned char delimiter, struct reading *reading)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, delimiter);
    char chunk[4096];
    bool is_csv = true;
    for (size_t size; is_csv && reading->ok && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        is_csv = csv_parse(&parser, chunk, size, on_cell, on_row, reading) == size;
    is_csv = is_csv && csv_fini(&parser, on_cell, on_row, reading) == 0;
    csv_free(&parser);
    drop_cells(reading);
    if (reading->ok && (is_csv || fail(reading->error, "its quotes do not match")))
        return !ferror(file) || fail(reading->error, "%s", strerror(errno));
    char place[32];
    snprintf(place, sizeof place, "row %zu", reading->row);
    error_prefix(reading->error, place);
    return false;
}

static int64_t size_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (int64_t)status.st_size : 0;
}

bool map_read(struct map_file *map, struct name_table *names, struct error *error)
{
    struct stat status;
    if (stat(map->path, &status) != 0)
        return errno == ENOENT || fail(error, "%s: %s", map->path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s: a map has to be an ordinary file", map->path);
    map->size = (int64_t)status.st_size;
    FILE *file = fopen(map->path, "rb");
    if (!file)
        return fail(error, "%s: %s", map->path, strerror(errno));
    struct reading reading = {map, names, error, .row = 2, .ok = true};
    unsigned char delimiter;
    const bool ok =
        map->size == 0 || (read_headings(file, &delimiter)
                               ? read_rows(file, delimiter, &reading)
                               : fail(error, "not a map, which starts with kind,name,stand_in"));
    fclose(file);
    map->name_count = names->count;
    if (!ok)
        error_prefix(error, map->path);
    return ok;
}

static void write_name(FILE *file, const struct name *name)
{
    const char *real = name->real;
    const bool is_guarded = strchr("=+-@' ", *real) || !real[strspn(real, "0123456789E")];
    const bool is_quoted = strpbrk(real, ",;\" ");
    fprintf(file, "%s,%s", name_kinds[name->kind].noun, is_quoted ? "\"" : "");
    if (is_guarded)
        putc(GUARD, file);
    for (; *real; real++) {
        if (*real == '"')
            putc('"', file);
        putc(*real, file);
    }
    fprintf(file, "%s,%s\n", is_quoted ? "\"" : "", name->stand_in);
}

// The new file takes the old one's permissions, or else those that the mask leaves.
static bool open_privately(struct whole_file *file, const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) == 0)
        chmod(path, status.st_mode & OWNER_ONLY);
    const mode_t mask = (mode_t)umask(0777 & ~OWNER_ONLY);
    const bool ok = whole_file_open(file, path, error);
    umask(mask);
    return ok;
}

bool map_write(const struct map_file *map, const struct name_table *names, int64_t shift_days,
               struct error *error)
{
    struct whole_file file;
    if (!open_privately(&file, map->path, error))
        return false;
    fputs("kind,name,stand_in\n", file.stream);
    if (shift_days)
        fprintf(file.stream, SHIFT_KIND ",days,%" PRId64 "\n", shift_days);
    for (size_t i = 0; i < names->count; i++)
        write_name(file.stream, &names->items[i]);
    const bool ok = whole_file_check(&file, error) &&
                    (size_of(map->path) == map->size ||
                     fail(error, "%s: it changed during this run; run again", map->path));
    return whole_file_close(&file, ok, error);
}
