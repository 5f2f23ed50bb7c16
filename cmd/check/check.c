#include "cmd/check/check.h"

#include "cmd/check/prometheus.h"
#include "cmd/check/rule_folder.h"
#include "cmd/check/sentences.h"
#include "cmd/check/settings.h"
#include "cmd/check/sheet.h"
#include "cmd/check/text.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "queries/engine/memo/memo.h"
#include "queries/engine/select/pattern.h"
#include "schema/sql.h"

// Start from {0}.
struct check {
    struct rulebook rulebook;
    struct csv_file settings;
    struct selection selection;
    struct memo *memo; // Unless its caller has one.
    struct check_request request;
    struct diagnosis diagnosis;
};

static bool check_start(struct check *check, const struct arguments *arguments, struct error *error)
{
    const char *path = argument(arguments, "rules");
    const char *baseline = argument(arguments, "baseline");
    check->request = (struct check_request){
        .rulebook = &check->rulebook,
        .baseline_kind = !baseline                        ? BASELINE_NONE
                         : name_matches(baseline, "auto") ? BASELINE_AUTO
                                                          : BASELINE_NAMED,
        .is_tracked = argument(arguments, "track"),
        .only_new = argument(arguments, "only-new"),
    };
    if (check->request.only_new && !check->request.is_tracked)
        return fail_usage(error, "--only-new needs --track, which remembers what was found before");
    return (check->request.baseline_kind != BASELINE_NAMED ||
            window_parse(baseline, argument(arguments, "utc"), &check->request.baseline, error)) &&
           rulebook_open(&check->rulebook, error) &&
           add_site_rules(arguments, &check->rulebook, error) &&
           rulebook_close(&check->rulebook, error) &&
           choose_rules(arguments, &check->rulebook, error) &&
           (!path || read_rule_settings(path, &check->settings, &check->rulebook, error));
}

bool connect_to_check(const struct arguments *arguments, struct connections *connections,
                      struct error *error)
{
    const bool writes = argument(arguments, "track");
    sqlite3 *db = writes ? connect_database(arguments, ACCESS_EXISTING, error)
                         : connect_to_read(arguments, error);
    *connections = (struct connections){.first = db};
    return db && (!writes || sql_run(db, "BEGIN IMMEDIATE", NO_PARAMETERS, error)) &&
           connect_second(connections, error);
}

static bool check_run(struct check *check, struct connections connections,
                      const struct selection *selection, struct error *error)
{
    check->request.db = connections.first;
    check->selection = *selection;
    if (!selection->memo)
        check->selection.memo = check->memo = memo_open();
    check->request.selection = &check->selection;
    if (!diagnose(&check->request, connections.second, &check->diagnosis, error))
        return false;
    if (check->diagnosis.findings.left_out > 0)
        warn("the %s slightest findings are left out, as a check holds %s; narrow it with filters",
             grouped(check->diagnosis.findings.left_out).text, grouped(MOST_FINDINGS).text);
    return true;
}

static void check_free(struct check *check)
{
    diagnosis_free(&check->diagnosis);
    memo_close(check->memo);
    rulebook_free(&check->rulebook);
    csv_file_free(&check->settings);
}

bool write_findings(struct connections connections, const struct arguments *arguments,
                    const struct selection *selection, struct output *output, struct error *error)
{
    struct check check = {0};
    const bool ok = check_start(&check, arguments, error) &&
                    check_run(&check, connections, selection, error) &&
                    write_diagnosis(&check.diagnosis, arguments, output, error);
    check_free(&check);
    return ok;
}

bool check_for(const struct arguments *arguments, diagnosis_user *use, struct error *error)
{
    struct check check = {0};
    struct connections connections = {0};
    bool ok = check_start(&check, arguments, error) &&
              selection_from(arguments, &check.selection, error) &&
              connect_to_check(arguments, &connections, error) &&
              selection_settle(connections.first, &check.selection, error) &&
              check_run(&check, connections, &check.selection, error) &&
              use(&check.request, &check.diagnosis, arguments, error);
    ok = disconnect_both(connections, ok, error);
    check_free(&check);
    return ok;
}

static bool print_rules(const struct rulebook *rulebook, const struct output_settings *settings,
                        struct error *error)
{
    struct output *output = output_open(settings, error);
    return output_close(output, output && write_rule_settings(rulebook, output, error), error);
}

static bool print_sheet(const struct diagnosis *diagnosis, const struct arguments *arguments,
                        const struct output_settings *settings, struct error *error)
{
    struct output *output = output_open(settings, error);
    if (!output_close(output, output && write_diagnosis(diagnosis, arguments, output, error),
                      error))
        return false;
    sqlite3_str *tally = sqlite3_str_new(NULL);
    append_tally(tally, diagnosis);
    const int64_t asked = count_rules_asked(diagnosis);
    note("%s; of %s rule%s, %s clear and %s not checked", text_of(tally), grouped(asked).text,
         plural(asked), grouped(count_outcomes(diagnosis, VERDICT_CLEAR)).text,
         grouped(count_outcomes(diagnosis, VERDICT_NOT_CHECKED)).text);
    text_free(tally);
    return true;
}

static bool check_database(struct check *check, const struct arguments *arguments,
                           const struct output_settings *settings, struct error *error)
{
    struct selection *selection = &check->selection;
    if (!selection_from(arguments, selection, error))
        return false;
    struct connections connections;
    const struct diagnosis *diagnosis = &check->diagnosis;
    const bool wants_metrics = settings->format == FORMAT_PROMETHEUS;
    bool ok = connect_to_check(arguments, &connections, error) &&
              selection_settle(connections.first, selection, error) &&
              check_run(check, connections, selection, error) &&
              (!wants_metrics || print_metrics(&check->request, diagnosis, settings->path, error));
    ok = disconnect_both(connections, ok, error);
    if (!ok || wants_metrics)
        return ok;
    return settings->format == FORMAT_TABLE ? print_diagnosis(diagnosis, arguments, settings, error)
                                            : print_sheet(diagnosis, arguments, settings, error);
}

// A check that looked at nothing would pass for health, unless the lack of records is a finding.
bool check_has_run(const struct diagnosis *diagnosis, struct error *error)
{
    const bool has_run =
        diagnosis->survey.count > 0
            ? count_outcomes(diagnosis, VERDICT_CLEAR) || count_outcomes(diagnosis, VERDICT_TRIPPED)
            : count_findings(diagnosis, SEVERITY_CRITICAL) ||
                  count_findings(diagnosis, SEVERITY_WARNING);
    if (has_run)
        return true;
    const struct outcome *shown = NULL;
    for (size_t i = 0; i < diagnosis->outcome_count && !shown; i++)
        if (diagnosis->outcomes[i].verdict == VERDICT_NOT_CHECKED &&
            rule_is_enabled(diagnosis->rulebook, diagnosis->outcomes[i].rule))
            shown = &diagnosis->outcomes[i];
    if (!shown)
        return fail(error, "no rule could run: the rules file turns them all off");
    if (diagnosis->survey.count == 0) {
        error_set(error, "no rule could run: there are no records to check");
        error_hint(error, "'smfq info' shows what the database holds");
        return false;
    }
    error_set(error, "no rule could run");
    error_hint(error, "%s: %s", shown->rule->file.name, shown->reason);
    return false;
}

static enum exit_code run_check(const struct arguments *arguments)
{
    enum {
        ON_WARNING,
        ON_CRITICAL
    };
    int fail_on = ON_CRITICAL;
    struct error error;
    struct output_settings settings;
    struct check check = {0};
    const bool ok = argument_choice(arguments, "fail-on", &fail_on, &error) &&
                    output_settings_from(arguments, &settings, &error) &&
                    check_start(&check, arguments, &error) &&
                    (argument(arguments, "print-rules")
                         ? print_rules(&check.rulebook, &settings, &error)
                         : check_database(&check, arguments, &settings, &error) &&
                               check_has_run(&check.diagnosis, &error));
    const bool fails =
        count_findings(&check.diagnosis, SEVERITY_CRITICAL) ||
        (fail_on == ON_WARNING && count_findings(&check.diagnosis, SEVERITY_WARNING));
    check_free(&check);
    if (!ok)
        return exit_with(&error);
    return fails ? EXIT_FINDINGS : EXIT_DONE;
}

const struct option_spec rule_options[] = {
    {"rules", 0, "FILE", "A CSV that changes thresholds or silences rules"},
    {"rule-dir", 0, "DIR", "Your own .sql rules (default: $SMFQ_RULE_DIR)"},
    {"baseline", 0, "FROM..TO", "A time when all was well; or auto, for earlier weeks"},
    {"track", 0, NULL, "Store the findings, and say which are new"},
    {"only-new", 0, NULL, "With --track, only findings that are new or worse"},
    {0},
};

static const struct option_spec check_options[] = {
    {"rule", 0, "NAME", "Run only this rule; may repeat, and * is a wildcard"},
    {"fail-on", 0, "warning|critical", "Exit 4 from this severity up (default: critical)"},
    {"print-rules", 0, NULL, "Print the rules' settings, in the form of --rules"},
    {"format", 0, "table|csv|json|xlsx|html|prometheus",
     "The format (default: table on a terminal, else csv)"},
    {0},
};

const struct command check_command = {
    .name = "check",
    .operands = "",
    .summary = "Run the health rules and say what is wrong",
    .details = "Findings come worst first, each with its evidence, what to change and the report\n"
               "that shows more. Symptoms follow their cause. A rule with no data is listed as\n"
               "not checked, with the trace to start.\n",
    .examples = "smfq check\n"
                "smfq check --from yesterday --to today --fail-on warning -o night.html\n"
                "smfq check --from 2025-03-04 --baseline 2025-03-03..2025-03-04\n"
                "smfq check --from yesterday --to today --baseline auto --track --only-new\n"
                "smfq check --print-rules -o rules.csv\n",
    .options = {check_options, rule_options, time_options, span_options, calendar_options,
                filter_options, output_options},
    .run = run_check,
};
