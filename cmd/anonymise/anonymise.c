#include "cmd/anonymise/map_file.h"
#include "cmd/anonymise/rewrite.h"
#include "cmd/anonymise/summary.h"
#include "cmd/cli/dump_watch.h"
#include "cmd/cli/message.h"
#include "cmd/cli/reading.h"
#include "cmd/output/output.h"
#include "cmd/output/whole_file.h"
#include "parsers/base/platform.h"

#include <inttypes.h>

enum {
    DUMP_HEADER_SIZE = 18,
};

struct run {
    struct dump_watch watch;
    struct anonymiser anonymiser;
    struct input_options options;
    struct input_files files;
    struct map_file map;
    const char *output_path;
    struct whole_file output;
    struct anonymised tally;
    bool starts_a_dump;
};

static bool write_bytes(struct run *run, struct span bytes, struct error *error)
{
    fwrite(bytes.data, 1, bytes.size, run->output.stream);
    run->tally.bytes += (int64_t)bytes.size;
    return whole_file_check(&run->output, error);
}

// A load looks for duplicates only across such headers, so each real dump has to get one. The real
// header would tell when the dump job ran; this one has the time and system of the next record.
static bool write_dump_header(struct run *run, struct span next, struct error *error)
{
    uint8_t header[DUMP_HEADER_SIZE] = {0, DUMP_HEADER_SIZE, 0, 0, 0x1e, DUMP_HEADER_TYPE};
    memcpy(header + 6, next.data + 6, DUMP_HEADER_SIZE - 6);
    run->starts_a_dump = false;
    return write_bytes(run, (struct span){header, sizeof header}, error);
}

static bool on_dump(void *context, const char *name, const char *form, struct error *error)
{
    (void)form;
    (void)error;
    struct run *run = context;
    snprintf(run->watch.dump_name, sizeof run->watch.dump_name, "%s", name);
    run->starts_a_dump = true;
    return true;
}

static bool on_record(void *context, const struct record *record, uint64_t offset,
                      struct error *error)
{
    struct run *run = context;
    struct span copy = {0};
    run->starts_a_dump |= record->type == DUMP_HEADER_TYPE && record->subtype == NO_SUBTYPE;
    if (record->status == RECORD_DECODABLE &&
        !anonymise_record(&run->anonymiser, record, run->options.ams_type, &copy, error))
        return false;
    if (copy.data) {
        run->tally.records++;
        return (!run->starts_a_dump || write_dump_header(run, copy, error)) &&
               write_bytes(run, copy, error);
    }
    count_omission(&run->tally, record);
    if (record->status == RECORD_DECODABLE && run->watch.damages++ < DAMAGE_SHOWN) {
        progress_clear(&run->watch.progress);
        warn("%s: the record at byte %" PRIu64 " is left out: its parts overlap, or have no room "
             "for stand-ins",
             run->watch.dump_name, offset);
    }
    return true;
}

static bool is_map(const struct run *run, const char *path)
{
    return run->map.path &&
           (strcmp(run->map.path, path) == 0 || platform_is_same_file(run->map.path, path));
}

static bool read_dumps(struct run *run, struct error *error)
{
    struct input_sink sink = watching_sink(&run->watch);
    sink.dump = on_dump;
    sink.record = on_record;
    run->watch.progress = progress_start(input_files_size(&run->files));
    bool ok = true;
    const size_t count = run->options.later_piece_count ? 1 : run->files.count;
    for (size_t i = 0; ok && i < count; i++) {
        const struct input_file *file = &run->files.items[i];
        run->options.may_skip = file->in_folder;
        ok = (file->in_folder && is_map(run, file->path)) ||
             input_read(file->path, &run->options, &sink, error);
        run->watch.bytes_done += file->size;
    }
    progress_clear(&run->watch.progress);
    if (!ok || run->tally.records > 0)
        return ok;
    tell_of_omissions(&run->tally);
    return fail(error, "there are no records that smfq decodes, so nothing was written");
}

static bool check_map_is_not_output(const struct run *run, struct error *error)
{
    return !is_map(run, path_or(run->output_path, "/dev/stdout")) ||
           fail_usage(error, "%s cannot be both the map and the output", run->map.path);
}

static bool read_options(struct run *run, const struct arguments *arguments, struct error *error)
{
    int64_t ccsid = DEFAULT_CCSID;
    run->output_path = argument(arguments, "output");
    run->map.path = argument(arguments, "map");
    if (!run->output_path || (strcmp(run->output_path, "-") == 0 && platform_is_terminal(stdout)))
        return fail_usage(error, "anonymise needs -o FILE, or -o - and a pipe");
    if (run->map.path && (!*run->map.path || strcmp(run->map.path, "-") == 0))
        return fail_usage(error, "--map needs the name of a file");
    if (!input_options_from(arguments, &run->options, error) ||
        !argument_integer(arguments, "ccsid", 1, 65535, &ccsid, error))
        return false;
    return codepage_init(&run->anonymiser.rewriter.codepage, (int)ccsid, error) &&
           output_spares_inputs(arguments, run->output_path, error) &&
           check_map_is_not_output(run, error);
}

// Next week's dump has to move as far as this week's did, so the map remembers the shift.
static bool read_map_and_shift(struct run *run, const struct arguments *arguments,
                               struct error *error)
{
    struct rewriter *rewriter = &run->anonymiser.rewriter;
    if (run->map.path && !map_read(&run->map, &rewriter->stand_ins.names, error))
        return false;
    rewriter->shift_days = run->map.shift_days;
    if (!argument_integer(arguments, "shift", -MAX_SHIFT_DAYS, MAX_SHIFT_DAYS,
                          &rewriter->shift_days, error))
        return false;
    if (run->map.name_count > 0 && rewriter->shift_days != run->map.shift_days)
        warn("%s: earlier dumps had a shift of %" PRId64 " days, so their dates will not match",
             run->map.path, run->map.shift_days);
    return true;
}

// The map goes first: a dump whose names are lost is of no use, but spare names do no harm. Only
// once a new map exists does it show whether the output is another path to it.
static bool write_dump_and_map(struct run *run, struct error *error)
{
    static char buffer[256 * 1024];
    const struct rewriter *rewriter = &run->anonymiser.rewriter;
    if (!whole_file_open(&run->output, run->output_path, error))
        return false;
    setvbuf(run->output.stream, buffer, _IOFBF, sizeof buffer);
    const bool ok = read_dumps(run, error) &&
                    (!run->map.path || map_write(&run->map, &rewriter->stand_ins.names,
                                                 rewriter->shift_days, error)) &&
                    check_map_is_not_output(run, error);
    return whole_file_close(&run->output, ok, error);
}

static void tell_of_run(const struct run *run)
{
    const struct name_table *names = &run->anonymiser.rewriter.stand_ins.names;
    const int64_t days = run->anonymiser.rewriter.shift_days;
    const int64_t distance = days < 0 ? -days : days;
    note("%s: %s record%s written (%s)", path_or(run->output_path, "stdout"),
         grouped(run->tally.records).text, plural(run->tally.records),
         byte_size((double)run->tally.bytes).text);
    tell_of_names(names);
    tell_of_omissions(&run->tally);
    if (days)
        note("dates were moved %s by %s day%s", days < 0 ? "back" : "forward",
             grouped(distance).text, plural(distance));
    else
        note("dates are the real ones; --shift moves them");
    if (run->map.path)
        note("%s: %s names, %s of them new; keep it, and do not send it", run->map.path,
             grouped((int64_t)names->count).text,
             grouped((int64_t)(names->count - run->map.name_count)).text);
    else
        note("the real names were not kept; --map keeps them, to read advice by");
    if (run->watch.damages > DAMAGE_SHOWN)
        warn("%s damaged stretches in all were left out", grouped(run->watch.damages).text);
}

static enum exit_code run_anonymise(const struct arguments *arguments)
{
    static struct run run;
    struct error error;
    const bool ok = read_options(&run, arguments, &error) &&
                    find_dumps(arguments, run.output_path, &run.files, &error) &&
                    read_map_and_shift(&run, arguments, &error) && write_dump_and_map(&run, &error);
    if (ok)
        tell_of_run(&run);
    input_files_free(&run.files);
    anonymiser_free(&run.anonymiser);
    return !ok ? exit_with(&error) : watched_exit_code(&run.watch);
}

static const struct option_spec anonymise_options[] = {
    {"output", 'o', "FILE", "Where to write the dump; - is stdout"},
    {"map", 0, "FILE", "CSV of real names and stand-ins, to create or extend"},
    {"shift", 0, "DAYS", "Move all dates, as in -364 (default: as the map, or 0)"},
    {"ccsid", 0, "N", "EBCDIC code page of text (default: 500)"},
    {"ams-type", 0, "N", "SMF type of AMS audit records (default: 180)"},
    {0},
};

const struct command anonymise_command = {
    .name = "anonymise",
    .operands = "DUMP...",
    .summary = "Write a copy of dumps with the site's names replaced",
    .details = "It reads whatever load reads, and writes one RDW dump. Counters, times and flags\n"
               "are kept. Names get numbered stand-ins, and all other bytes are erased. Reports\n"
               "give the same figures under the new names. Volumes, timings, releases and the\n"
               "shape of the estate still show. Damage is left out and gives exit code 3.\n",
    .examples = "smfq anonymise monday.smf -o shared.smf --map names.csv\n"
                "smfq anonymise incoming/ -o shared.smf --map names.csv --shift -364\n",
    .options = {anonymise_options, reading_options},
    .min_operands = 1,
    .max_operands = -1,
    .run = run_anonymise,
};
