// smfq unload: from dumps in any form to one plain RDW file, with no database.
#include "cmd/cli/dump_watch.h"
#include "cmd/cli/message.h"
#include "cmd/cli/reading.h"
#include "cmd/cli/selecting.h"
#include "cmd/dumps/unload_filter.h"
#include "cmd/output/output.h"
#include "cmd/output/whole_file.h"
#include "parsers/base/platform.h"

enum {
    DUMP_HEADER_SIZE = 18,
    TIME_AT = 6,
};

struct period {
    int64_t first, last;
};

struct run {
    struct dump_watch watch;
    struct input_options options;
    struct input_files files;
    const char *output_path;
    struct whole_file output;
    int64_t dumps, read, written, bytes;
    // Header times that have been written: in all, and from dumps before the present one.
    struct period all, earlier;
    struct unload_filter filter;
};

static const struct period no_period = {INT64_MAX, INT64_MIN};

static bool write_behind_rdw(struct run *run, struct span record, struct error *error)
{
    const uint8_t rdw[RDW_SIZE] = {(uint8_t)(record.size >> 8), (uint8_t)record.size};
    fwrite(rdw, 1, sizeof rdw, run->output.stream);
    fwrite(record.data + RDW_SIZE, 1, record.size - RDW_SIZE, run->output.stream);
    run->bytes += (int64_t)record.size;
    return whole_file_check(&run->output, error);
}

// A load takes equal records within one dump for separate events. So where a dump overlaps an
// earlier one, a header has to part them.
static bool part_from_earlier(struct run *run, const struct record *next, struct error *error)
{
    if (next->moment < run->earlier.first || next->moment > run->earlier.last)
        return true;
    uint8_t header[DUMP_HEADER_SIZE] = {[RDW_SIZE] = 0x1e, DUMP_HEADER_TYPE};
    memcpy(header + TIME_AT, next->bytes.data + TIME_AT, sizeof header - TIME_AT);
    run->earlier = no_period;
    return write_behind_rdw(run, (struct span){header, sizeof header}, error);
}

static bool write_record(void *context, const struct record *record, struct error *error)
{
    struct run *run = context;
    run->written++;
    run->all.first = record->moment < run->all.first ? record->moment : run->all.first;
    run->all.last = record->moment > run->all.last ? record->moment : run->all.last;
    return part_from_earlier(run, record, error) && write_behind_rdw(run, record->bytes, error);
}

static bool start_dump(struct run *run, struct error *error)
{
    const bool ok = unload_filter_finish(&run->filter, error);
    run->earlier = run->all;
    return ok;
}

static bool on_dump(void *context, const char *name, const char *form, struct error *error)
{
    (void)form;
    struct run *run = context;
    snprintf(run->watch.dump_name, sizeof run->watch.dump_name, "%s", name);
    run->dumps++;
    return start_dump(run, error);
}

static bool on_record(void *context, const struct record *record, uint64_t offset,
                      struct error *error)
{
    (void)offset;
    struct run *run = context;
    run->read++;
    if (record->type == DUMP_HEADER_TYPE && record->subtype == NO_SUBTYPE)
        return start_dump(run, error);
    return unload_filter_offer(&run->filter, record, error);
}

static bool read_dumps(struct run *run, struct error *error)
{
    struct input_sink sink = watching_sink(&run->watch);
    sink.dump = on_dump;
    sink.record = on_record;
    struct split_watch watch = {0};
    run->watch.progress = progress_start(input_files_size(&run->files));
    bool ok = true;
    for (size_t i = 0; ok && i < run->files.count - run->options.later_piece_count; i++) {
        const struct input_file *file = &run->files.items[i];
        const int64_t damages = run->watch.damages;
        const int64_t dumps = run->dumps;
        run->options.may_skip = file->in_folder;
        ok = input_read(file->path, &run->options, &sink, error);
        run->watch.bytes_done += file->size;
        progress_clear(&run->watch.progress);
        watch_for_split(&watch, &run->options, file->path,
                        run->watch.damages > damages || run->dumps == dumps);
    }
    return ok && unload_filter_finish(&run->filter, error);
}

static bool has_records(const struct run *run, struct error *error)
{
    if (run->written > 0)
        return true;
    if (!selection_is_narrowed(&run->filter.selection))
        return fail(error, "there are no MQ records, so nothing was written");
    error_set(error, "the filters select no MQ record of the %s read, so nothing was written",
              grouped(run->read).text);
    error_hint(error,
               "a record goes by the middle of its interval, or with --written by its header");
    return false;
}

static bool read_options(struct run *run, const struct arguments *arguments, struct error *error)
{
    int64_t ccsid = DEFAULT_CCSID;
    run->output_path = argument(arguments, "output");
    if (!run->output_path || (strcmp(run->output_path, "-") == 0 && platform_is_terminal(stdout)))
        return fail_usage(error, "unload needs -o FILE, or -o - and a pipe");
    return input_options_from(arguments, &run->options, error) &&
           argument_integer(arguments, "ccsid", 1, 65535, &ccsid, error) &&
           codepage_init(&run->filter.codepage, (int)ccsid, error) &&
           selection_from(arguments, &run->filter.selection, error) &&
           output_spares_inputs(arguments, run->output_path, error);
}

static bool write_dump(struct run *run, struct error *error)
{
    static char buffer[256 * 1024];
    if (!whole_file_open(&run->output, run->output_path, error))
        return false;
    setvbuf(run->output.stream, buffer, _IOFBF, sizeof buffer);
    return whole_file_close(&run->output, read_dumps(run, error) && has_records(run, error), error);
}

static void tell_of_run(const struct run *run)
{
    char first[STAMP_SIZE];
    char last[STAMP_SIZE];
    format_stamp(run->all.first, first);
    format_stamp(run->all.last, last);
    if (run->watch.damages > DAMAGE_SHOWN)
        warn("%s damaged stretches in all were skipped", grouped(run->watch.damages).text);
    note("%s: %s of %s record%s written (%s), with header times from %s to %s",
         path_or(run->output_path, "stdout"), grouped(run->written).text, grouped(run->read).text,
         plural(run->read), byte_size((double)run->bytes).text, first, last);
}

static enum exit_code run_unload(const struct arguments *arguments)
{
    static struct run run;
    struct error error;
    run.all = run.earlier = no_period;
    run.filter.context = &run;
    run.filter.keep = write_record;
    const bool ok = read_options(&run, arguments, &error) &&
                    find_dumps(arguments, run.output_path, &run.files, &error) &&
                    write_dump(&run, &error);
    if (ok)
        tell_of_run(&run);
    input_files_free(&run.files);
    return !ok ? exit_with(&error) : watched_exit_code(&run.watch);
}

static const struct option_spec unload_options[] = {
    {"output", 'o', "FILE", "Where to write the dump; - is stdout"},
    {0},
};

static const struct option_spec record_options[] = {
    {"written", 0, NULL, "Go by when records were written, not by the time that they cover"},
    {"utc", 0, NULL, "Times are UTC rather than each LPAR's own"},
    {"lpar", 0, "NAME", "Only this system; filters repeat and take *"},
    {"qmgr", 0, "NAME", "Only this queue manager"},
    {"ccsid", 0, "N", "EBCDIC code page of those names (default: 500)"},
    {"ams-type", 0, "N", "SMF type of AMS audit records (default: 180)"},
    {0},
};

const struct command unload_command = {
    .name = "unload",
    .operands = "DUMP...",
    .summary = "Write the MQ records of dumps as a plain RDW file",
    .details = "It reads whatever load reads, and needs no database. The records are copied\n"
               "unchanged, each whole behind an RDW, as MQSMFCSV and other tools expect. They\n"
               "are those of types 115 and 116, AMS and z/OS Connect. Times select as they do\n"
               "in reports. Damage is skipped and gives exit code 3.\n",
    .examples = "smfq unload week.trs -o week.smf\n"
                "smfq unload --join week.smf.0* -o week.smf\n"
                "smfq unload week.smf -o day.smf --qmgr MQ01 --from 2025.063 --to 2025.064\n",
    .options = {unload_options, time_options, record_options, reading_options},
    .min_operands = 1,
    .max_operands = -1,
    .run = run_unload,
};
