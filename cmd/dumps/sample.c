#include "testdata/sample.h"
#include "cmd/cli/arguments.h"
#include "cmd/cli/message.h"
#include "cmd/output/output.h"
#include "cmd/output/whole_file.h"
#include "parsers/base/platform.h"
#include "queries/engine/select/selection.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// Beyond this a day's counts would not fit their 32-bit fields.
#define MAX_BYTES_PER_DAY 5e10

static bool size_parse(const char *text, int days, uint64_t *size, struct error *error)
{
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    for (const char *at = units; unit && at <= unit; at++)
        bytes *= strncasecmp(end + 1, "i", 1) == 0 ? 1024 : 1000;
    end += unit ? 1 + (strncasecmp(end + 1, "i", 1) == 0) : 0;
    if (!(bytes > 0 && bytes <= MAX_BYTES_PER_DAY * days) || (*end && strcasecmp(end, "B") != 0))
        return fail_usage(
            error, "--size takes a size such as 50M or 1.5G, up to 50G a day, not '%s'", text);
    *size = (uint64_t)bytes;
    return true;
}

static bool read_options(const struct arguments *arguments, struct sample_options *options,
                         struct error *error)
{
    const char *path = argument(arguments, "output");
    const char *size = argument(arguments, "size");
    const char *start = argument(arguments, "start");
    int64_t seed = 1;
    int64_t days = 2;
    int scenario = SCENARIO_SELECTOR;
    if (!path || (strcmp(path, "-") == 0 && platform_is_terminal(stdout)))
        return fail_usage(error, "sample needs -o FILE, or -o - and a pipe");
    if (!output_spares_inputs(arguments, path, error) ||
        !argument_choice(arguments, "scenario", &scenario, error) ||
        !argument_integer(arguments, "seed", 0, INT64_MAX, &seed, error) ||
        !argument_integer(arguments, "days", 1, 366, &days, error) ||
        !moment_parse(start ? start : "2025-03-03", false, &options->start, error))
        return false;
    options->scenario = (enum scenario)scenario;
    options->seed = (uint64_t)seed;
    options->days = (int)days;
    options->size = (uint64_t)days * 12500000;
    // The z/OS clock of these records wraps in 2042.
    const int year = date_of_moment(options->start).year;
    if (options->start % DAY_US != 0 || year <= 1970 || year > 2040)
        return fail_usage(error, "--start takes a date from 1971 to 2040, with no time");
    return !size || size_parse(size, options->days, &options->size, error);
}

static enum exit_code run_sample(const struct arguments *arguments)
{
    static char buffer[256 * 1024];
    struct error error;
    struct sample_options options;
    struct whole_file file;
    if (!read_options(arguments, &options, &error) ||
        !whole_file_open(&file, argument(arguments, "output"), &error))
        return exit_with(&error);
    setvbuf(file.stream, buffer, _IOFBF, sizeof buffer);
    struct dump_writer writer = {.file = file.stream};
    if (!whole_file_close(
            &file, sample_write(&options, &writer, &error) && whole_file_check(&file, &error),
            &error))
        return exit_with(&error);

    char last_day[STAMP_SIZE];
    format_stamp(options.start + (options.days - 1) * DAY_US, last_day);
    note("%s: %s synthetic records (%s); %s %.10s", argument(arguments, "output"),
         grouped((int64_t)writer.records).text, byte_size((double)writer.bytes).text,
         options.days == 1 ? "a good day,"
         : options.scenario == SCENARIO_HEALTHY || options.scenario == SCENARIO_GROWTH
             ? "good days, up to"
             : "an incident starts at 10:00 on",
         last_day);
    if (options.scenario == SCENARIO_STRAY_CONSUMER && options.days > 1) {
        char first_day[STAMP_SIZE];
        format_stamp(options.start, first_day);
        note("to see that a consumer is new, use 'smfq check --baseline %.10s'", first_day);
    }
    return EXIT_DONE;
}

static const struct option_spec sample_options[] = {
    {"output", 'o', "FILE", "Where to write the dump; - is stdout"},
    {"scenario", 0, SCENARIO_NAMES, "What goes wrong (default: selector)"},
    {"size", 0, "SIZE", "Roughly how large, as in 1G (default: 25M)"},
    {"seed", 0, "N", "Another seed gives other numbers (default: 1)"},
    {"start", 0, "DATE", "The first day (default: 2025-03-03)"},
    {"days", 0, "N", "How many days (default: 2)"},
    {0},
};

const struct command sample_command = {
    .name = "sample",
    .operands = "",
    .summary = "Write a synthetic dump that shows an incident",
    .details = "The dump is of an imaginary queue sharing group, QSGA, on systems SYN1 and SYN2.\n"
               "After a good day, an incident starts at 10:00 on the last day:\n"
               "\n"
               "selector: gets by selector overwhelm the shared queue PAY.REPLY.\n"
               "healthy: nothing goes wrong.\n"
               "full-buffer-pool: buffer pool 1 of MQA1 is shrunk by mistake.\n"
               "slow-log: the disks of MQA1's first log copy slow down.\n"
               "stuck-channel: TO.BRANCH cannot reach its partner, and messages pile up.\n"
               "poison-message: the transaction PAYS backs requests out again and again.\n"
               "stray-consumer: a test job polls PAY.REQUEST and takes some of the requests.\n"
               "growth: no incident, but work grows daily and a page set fills; give --days 59.\n"
               "\n"
               "With --days 1 there is only the good day. The same options give the same bytes.\n"
               "The smallest sample is about 2.7 MB a day.\n",
    .examples = "smfq sample -o sample.smf\n"
                "smfq sample --scenario slow-log -o slow-log.smf\n"
                "smfq sample --size 1G -o - | smfq load -\n",
    .options = {sample_options},
    .run = run_sample,
};
