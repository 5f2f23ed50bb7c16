// smfq convert: from a dump to MQSMFCSV's files, with MQSMFCSV's options and no database.
#include "cmd/cli/arguments.h"
#include "cmd/cli/message.h"
#include "cmd/cli/reading.h"
#include "cmd/convert/debug.h"
#include "cmd/convert/writer.h"

#include <inttypes.h>
#include <strings.h>
#include <time.h>

enum {
    DAMAGE_SHOWN = 20
};

static const struct option_spec options[] = {
    {"input", 'i', "FILE", "The dump (default: stdin)"},
    {"output", 'o', "DIR", "The folder for the files (default: this one); - is stdout"},
    {"format", 'f', "LIST", "csv (default), sql, json or jsoncompact; oldcolsonly; rdw or nordw"},
    {"append", 'a', NULL, "Add to files that exist, instead of replacing them"},
    {"headings", 'h', "yes|no", "Start each new CSV file with headings (default: yes)"},
    {"gmt", 'g', "yes|no", "Leave clocks as recorded; by default they shift to your time zone"},
    {"raw", 'r', NULL, "Write no = before text that looks like a number"},
    {"sql", 's', NULL, "The same as --format sql"},
    {"dialect", 'b', "db2|mysql", "The database that the DDL is for (default: db2)"},
    {"ddl-prefix", 'p', "FILE", "Start the DDL with this file; - drops the Db2 table space"},
    {"ddl-suffix", 'e', "FILE", "End the DDL with this file"},
    {"max-records", 'm', "N", "Stop after N records of any type"},
    {"ticker", 't', "N", "Report progress every N records"},
    {"ams-type", 'y', "N", "The SMF type of AMS records (default: 180)"},
    {"resume", 'c', NULL, "Accepted; a failed run leaves nothing to resume, so it starts over"},
    {"debug", 'd', "LEVEL", "List the records in SMF-DEBUG.txt; level 2 adds their bytes"},
    {0},
};

struct job {
    struct converter converter;
    struct input_options input;
    int64_t max_records, ticker, debug_level;
    char dump[512];
    int64_t records, unknown, damages;
    bool reached_max, has_failed;
};

static bool is_word(const char *word, size_t length, const char *name)
{
    return length == strlen(name) && strncasecmp(word, name, length) == 0;
}

// The framing is detected, so rdw and nordw change nothing.
static bool read_formats(const char *list, struct dialect *dialect, struct error *error)
{
    static const struct label styles[] = {
        {STYLE_CSV, "csv"},
        {STYLE_SQL, "sql"},
        {STYLE_JSON, "json"},
        {STYLE_JSON_COMPACT, "jsoncompact"},
        {STYLE_JSON_COMPACT, "json_compact"},
        {0, NULL},
    };
    int chosen = -1;
    for (const char *word = list; *(word += strspn(word, ", "));) {
        const size_t length = strcspn(word, ", ");
        const struct label *style = styles;
        while (style->text && !is_word(word, length, style->text))
            style++;
        if (style->text)
            chosen = style->value > chosen ? style->value : chosen;
        else if (is_word(word, length, "oldcolsonly"))
            dialect->omits_absent = true;
        else if (!is_word(word, length, "rdw") && !is_word(word, length, "nordw"))
            return fail_usage(error,
                              "--format takes csv, sql, json, jsoncompact, oldcolsonly, rdw or "
                              "nordw, not '%.*s'",
                              (int)length, word);
        word += length;
    }
    if (chosen >= 0)
        dialect->style = (enum style)chosen;
    return true;
}

static bool read_dialect(const struct arguments *arguments, struct dialect *dialect,
                         struct error *error)
{
    enum {
        YES,
        NO,
    };
    int headings = YES;
    int gmt = NO;
    int mysql = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const struct given_option *given = &arguments->options[i];
        if (given->spec->letter == 's')
            dialect->style = STYLE_SQL;
        else if (given->spec->letter == 'f' && !read_formats(given->value, dialect, error))
            return false;
    }
    if (!argument_choice(arguments, "headings", &headings, error) ||
        !argument_choice(arguments, "gmt", &gmt, error) ||
        !argument_choice(arguments, "dialect", &mysql, error))
        return false;
    dialect->headings = dialect->style == STYLE_CSV && headings == YES;
    dialect->marks_numeric_text = dialect->style == STYLE_CSV && !argument(arguments, "raw");
    dialect->local_clocks = gmt == NO;
    dialect->mysql = mysql;
    return true;
}

static bool read_options(const struct arguments *arguments, struct job *job, struct error *error)
{
    struct converter *converter = &job->converter;
    const char *folder = argument(arguments, "output");
    converter->ddl_prefix = argument(arguments, "ddl-prefix");
    converter->ddl_suffix = argument(arguments, "ddl-suffix");
    converter->files.folder = folder ? folder : ".";
    converter->files.append = argument(arguments, "append");
    job->max_records = -1;
    if (argument(arguments, "input") && arguments->operand_count > 0)
        return fail_usage(error, "name the dumps with --input or as operands, not both");
    if (!read_dialect(arguments, &converter->dialect, error) ||
        !argument_integer(arguments, "max-records", -1, INT64_MAX, &job->max_records, error) ||
        !argument_integer(arguments, "ticker", 0, INT64_MAX, &job->ticker, error) ||
        !argument_integer(arguments, "debug", 0, 2, &job->debug_level, error))
        return false;
    return input_options_from(arguments, &job->input, error);
}

static bool on_dump(void *context, const char *name, const char *form, struct error *error)
{
    struct job *job = context;
    (void)form;
    (void)error;
    snprintf(job->dump, sizeof job->dump, "%s", name);
    return true;
}

static bool on_record(void *context, const struct record *record, uint64_t offset,
                      struct error *error)
{
    struct job *job = context;
    if (job->records != job->max_records) {
        job->records++;
        job->unknown +=
            record->status == RECORD_UNKNOWN_SUBTYPE || record->status == RECORD_OTHER_PRODUCT;
        if (job->ticker && job->records % job->ticker == 0)
            note("%s records read", grouped(job->records).text);
        if (job->debug_level &&
            !debug_record(&job->converter.files, record, offset, job->debug_level > 1, error))
            return false;
        if (record->status == RECORD_DECODABLE && !converter_write(&job->converter, record, error))
            return false;
    }
    job->reached_max = job->records == job->max_records;
    return !job->reached_max;
}

static bool on_damage(void *context, const struct damage *damage, struct error *error)
{
    struct job *job = context;
    (void)error;
    if (++job->damages <= DAMAGE_SHOWN)
        warn("%s: skipped %" PRIu64 " bytes at byte %" PRIu64 ": %s", job->dump, damage->length,
             damage->offset, damage->reason);
    return true;
}

static void on_skipped(void *context, const char *name, const char *reason)
{
    (void)context;
    warn("%s: passed over: %s", name, reason);
}

static void on_failed(void *context, const char *name, const char *reason)
{
    ((struct job *)context)->has_failed = true;
    warn("%s: %s", name, reason);
}

static bool read_dump(struct job *job, const char *path, struct error *error)
{
    const struct input_sink sink = {.context = job,
                                    .dump = on_dump,
                                    .record = on_record,
                                    .damage = on_damage,
                                    .skipped = on_skipped,
                                    .failed = on_failed};
    return job->reached_max || input_read(path, &job->input, &sink, error) || job->reached_max;
}

static bool read_dumps(const struct arguments *arguments, struct job *job, struct error *error)
{
    const char *input = argument(arguments, "input");
    if (arguments->operand_count == 0)
        return read_dump(job, input ? input : "-", error);
    for (size_t i = 0; i < arguments->operand_count - job->input.later_piece_count; i++)
        if (!read_dump(job, arguments->operands[i], error))
            return false;
    return true;
}

static enum exit_code run(const struct arguments *arguments)
{
    struct job job = {0};
    struct error error = {0};
    if (!read_options(arguments, &job, &error) || !converter_check(&job.converter, &error))
        return exit_with(&error);
    if (argument(arguments, "resume"))
        note("there is no checkpoint to resume from; converting from the start");
    tzset();
    if (!converter_close(&job.converter, read_dumps(arguments, &job, &error), &error))
        return exit_with(&error);

    note("%s records read, %s rows written", grouped(job.records).text,
         grouped((int64_t)job.converter.rows).text);
    if (job.unknown)
        note("records passed over, of an unknown subtype or from another product: %s",
             grouped(job.unknown).text);
    if (job.damages > DAMAGE_SHOWN)
        warn("%s more damaged stretches were skipped", grouped(job.damages - DAMAGE_SHOWN).text);
    return job.has_failed ? EXIT_FAILED : job.damages ? EXIT_DAMAGED : EXIT_DONE;
}

const struct command convert_command = {
    .name = "convert",
    .operands = "[DUMP...]",
    .summary = "Turn a dump into MQSMFCSV's CSV or JSON files, with no database",
    .details = "Takes the options of MQSMFCSV 5.7 and writes the same files: SMF-TABLE.csv for\n"
               "each table, with SMF-MQTABLES.ddl for -f sql, or else SMF-MQSMF.json. A copy of\n"
               "smfq that is named mqsmfcsv runs this command. The dump may be in any form that\n"
               "load reads.\n",
    .examples = "smfq convert -i monday.smf -o csv\n"
                "smfq convert -i monday.smf.gz -o db2 -f sql -g yes\n"
                "smfq convert -f jsoncompact -o - < monday.smf\n",
    .options = {options, reading_options},
    .max_operands = -1,
    .run = run,
};
