#include "cmd/output/writer.h"

#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/output/briefing.h"
#include "parsers/base/platform.h"
#include "parsers/base/span.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

const struct option_spec output_options[] = {
    {"output", 'o', "FILE", "Write to this file, in the format of its extension"},
    {"format", 0, "table|csv|json|xlsx|html",
     "The format (default: table on a terminal, else csv)"},
    {"wide", 0, NULL, "Show every column in a table"},
    {"delimiter", 0, "CHARACTER", "What separates CSV cells: a character, or 'tab'"},
    {"decimal-comma", 0, NULL, "Write 1,5 for 1.5 in CSV, with ';' as the default delimiter"},
    {"bom", 0, NULL, "Start CSV with a byte order mark, so that Excel reads it as UTF-8"},
    {"raw", 0, NULL, "Put no apostrophe before CSV text that looks like a formula"},
    {0},
};

static const struct writer *const writers[] = {
    [FORMAT_TABLE] = &table_writer, [FORMAT_CSV] = &csv_writer,   [FORMAT_JSON] = &json_writer,
    [FORMAT_XLSX] = &xlsx_writer,   [FORMAT_HTML] = &html_writer,
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static enum format default_format(const char *path)
{
    static const struct {
        const char *extension;
        enum format format;
    } known[] = {
        {"json", FORMAT_JSON},       {"jsonl", FORMAT_JSON}, {"ndjson", FORMAT_JSON},
        {"xlsx", FORMAT_XLSX},       {"html", FORMAT_HTML},  {"htm", FORMAT_HTML},
        {"prom", FORMAT_PROMETHEUS},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (has_extension(path, known[i].extension))
            return known[i].format;
    return !path && platform_is_terminal(stdout) ? FORMAT_TABLE : FORMAT_CSV;
}

// A name with no extension, such as /dev/stdout or .hidden, promises nothing.
static bool promises_other_than_csv(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && dot > path && !strchr("/\\", dot[-1]) && dot[1] && !strpbrk(dot, "/\\") &&
           !has_extension(path, "csv") && !has_extension(path, "tsv");
}

// Such a name is a slip, and the file may well be a database or a dump.
static bool check_extension(const char *path, struct error *error)
{
    static const char *const others[] = {"db",  "sqlite", "smf", "dat", "bin", "xls", "xlsm",
                                         "ods", "pdf",    "gz",  "zip", "zst", "sql"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (!has_extension(path, others[i]))
            continue;
        error_set_usage(error, "%s: results cannot be written as .%s", path, others[i]);
        error_hint(error, "-o takes .csv, .tsv, .json, .xlsx or .html, or any name with --format");
        return false;
    }
    return true;
}

static bool choose_delimiter(const char *given, struct output_settings *settings,
                             struct error *error)
{
    if (!given && has_extension(settings->path, "tsv"))
        given = "tab";
    if (!given)
        settings->delimiter = settings->decimal_comma ? ';' : ',';
    else if (strcasecmp(given, "tab") == 0 || strcmp(given, "\\t") == 0)
        settings->delimiter = '\t';
    else if (strlen(given) == 1 && *given != '"' &&
             (ispunct((unsigned char)*given) || isblank((unsigned char)*given)))
        settings->delimiter = *given;
    else
        return fail_usage(error, "--delimiter takes one punctuation mark or 'tab', not '%s'",
                          given);
    return true;
}

bool output_spares_inputs(const struct arguments *arguments, const char *path, struct error *error)
{
    const char *file = argument(arguments, "file");
    if (belongs_to_database(path, database_path(arguments)))
        return fail_usage(error, "%s is the database, and the output would replace it", path);
    if (file && platform_is_same_file(path, file))
        return fail_usage(error, "%s is being read, and the output would replace it", path);
    return true;
}

bool output_settings_from(const struct arguments *arguments, struct output_settings *settings,
                          struct error *error)
{
    const char *path = argument(arguments, "output");
    const char *delimiter = argument(arguments, "delimiter");
    *settings = (struct output_settings){
        .path = path && strcmp(path, "-") != 0 ? path : NULL,
        .decimal_comma = argument(arguments, "decimal-comma"),
        .bom = argument(arguments, "bom"),
        .raw = argument(arguments, "raw"),
        .wide = argument(arguments, "wide"),
        .is_top_only = argument(arguments, "top"),
    };
    int format = (int)default_format(settings->path);
    if (format == FORMAT_TABLE && (delimiter || settings->decimal_comma || settings->bom))
        format = FORMAT_CSV;
    if (!argument_choice(arguments, "format", &format, error))
        return false;
    settings->format = (enum format)format;
    settings->has_unknown_extension = !argument(arguments, "format") && format == FORMAT_CSV &&
                                      promises_other_than_csv(settings->path);
    return choose_delimiter(delimiter, settings, error) &&
           (!settings->path || output_spares_inputs(arguments, settings->path, error)) &&
           (argument(arguments, "format") || check_extension(settings->path, error));
}

struct output *output_open(const struct output_settings *settings, struct error *error)
{
    if (settings->format == FORMAT_PROMETHEUS) {
        error_set_usage(error, "only the findings of 'smfq check' can be written for Prometheus");
        return NULL;
    }
    const struct writer *writer = writers[settings->format];
    struct output *output = calloc(1, sizeof *output + writer->state_size);
    if (!output) {
        (void)fail_memory(error);
        return NULL;
    }
    *output = (struct output){.settings = *settings, .writer = writer, .state = output + 1};
    if (whole_file_open(&output->file, settings->path, error) &&
        (!writer->open || writer->open(output, error)))
        return output;
    output_close(output, false, error);
    return NULL;
}

enum format output_format(const struct output *output)
{
    return output->settings.format;
}

bool output_adds_up(const struct output *output)
{
    const struct output_settings *settings = &output->settings;
    return settings->format == FORMAT_HTML && !settings->is_top_only && !settings->is_document;
}

size_t output_room(const struct output *output, size_t column_count)
{
    enum {
        CELLS_AMONG_MANY = 120000,
        TIMES_AS_MANY_ALONE = 5,
    };
    const size_t fit = CELLS_AMONG_MANY / (column_count ? column_count : 1);
    return (fit < MOST_ROWS_AMONG_MANY ? fit : MOST_ROWS_AMONG_MANY) *
           (output->settings.many_sheets ? 1 : TIMES_AS_MANY_ALONE);
}

const struct suspects *output_suspects(const struct output *output)
{
    return &output->suspects;
}

bool output_begin(struct output *output, const struct sheet *sheet, struct error *error)
{
    output->sheet = sheet;
    output->row_count = 0;
    for (size_t i = 0; sheet->briefing && i < sheet->briefing->card_count; i++)
        suspects_add(&output->suspects, sheet->briefing->cards[i].finding->object);
    return (!output->writer->begin || output->writer->begin(output, error)) &&
           whole_file_check(&output->file, error);
}

bool output_row(struct output *output, const struct value *values, struct error *error)
{
    const bool ok = output->writer->row(output, values, error);
    output->row_count++;
    return ok && whole_file_check(&output->file, error);
}

bool output_end(struct output *output, const char *remark, struct error *error)
{
    const bool ok = !output->writer->end || output->writer->end(output, remark, error);
    output->sheet = NULL;
    output->sheet_count++;
    if (output->file.stream == stdout)
        fflush(stdout); // Else a message would flush it, and the cause of a failure would be lost.
    return ok && whole_file_check(&output->file, error);
}

bool output_passage(struct output *output, const struct passage *passage, struct error *error)
{
    return output->writer->passage(output, passage, error) &&
           whole_file_check(&output->file, error);
}

bool output_close(struct output *output, bool ok, struct error *error)
{
    if (!output)
        return ok;
    ok = ok && (!output->writer->finish || output->writer->finish(output, error));
    if (output->writer->release)
        output->writer->release(output);
    ok = whole_file_close(&output->file, ok, error);
    const char *path = output->settings.path;
    if (ok && output->settings.has_unknown_extension)
        warn("%s was written as CSV: the extension %s is unknown, and --format was not given", path,
             strrchr(path, '.'));
    free(output);
    return ok;
}
