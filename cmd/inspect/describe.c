#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "cmd/report/library.h"
#include "cmd/report/results.h"
#include "queries/engine/report/catalogue.h"

#include <strings.h>

#define NAMED " FROM catalogue WHERE replace(name, '_', '-') = replace(?1, '_', '-') COLLATE NOCASE"

// Each word has to be somewhere in the entry. An exact name comes first.
static const char search_sql[] =
    "WITH words(word, rest) AS (SELECT '', ?1 || ' ' UNION ALL"
    "  SELECT substr(rest, 1, instr(rest, ' ') - 1), substr(rest, instr(rest, ' ') + 1)"
    "  FROM words WHERE rest <> '')"
    " SELECT kind, name, column_name, unit, ibm_name, meaning FROM catalogue"
    " WHERE (kind <> 'source' OR column_name IS NULL OR rowid IN (SELECT min(rowid) FROM catalogue"
    "  GROUP BY column_name, meaning))" // Sources repeat their tables' columns, and each other's.
    " AND NOT EXISTS (SELECT 1 FROM words WHERE NOT instr(lower(printf('%s.%s %s %s',"
    "  name, column_name, ibm_name, meaning)), lower(word)))"
    " ORDER BY coalesce(column_name = ?1 OR ibm_name = ?1 OR"
    "  lower(name || '.' || column_name) = lower(?1), 0) DESC, rowid";

static bool choose_sql(sqlite3 *db, const struct arguments *arguments, const char *words,
                       const char **sql, struct error *error)
{
    bool ok = true;
    *sql = search_sql;
    if (argument(arguments, "all") && words)
        return fail_usage(error, "describe takes either --all or a name");
    if (!words) {
        *sql = argument(arguments, "all")
                   ? "SELECT * FROM catalogue"
                   : "SELECT kind, name, meaning FROM catalogue WHERE column_name IS NULL";
        return true;
    }
    if (strcasecmp(words, "measures") == 0 || strcasecmp(words, "dimensions") == 0) {
        *sql = strcasecmp(words, "measures") == 0
                   ? "SELECT * FROM figures WHERE kind NOT NULL ORDER BY name, source <> "
                     "'work_figures', source"
                   : "SELECT name, min(meaning) AS meaning, group_concat(source, ' ') AS sources"
                     " FROM figures WHERE kind IS NULL GROUP BY name";
        return true;
    }
    sqlite3_stmt *object = sql_prepare(db, "SELECT name, meaning" NAMED " AND column_name IS NULL",
                                       PARAMETERS(value_string(words)), error);
    while (sql_next(object, &ok, error)) {
        note("%s: %s", sql_text(object, 0), sql_text(object, 1));
        *sql =
            "SELECT column_name, unit, ibm_name, type, meaning" NAMED " AND column_name NOT NULL";
    }
    sqlite3_finalize(object);
    return ok;
}

static bool explain_no_match(sqlite3 *db, const char *words, struct error *error)
{
    bool ok = true;
    char best[128] = "";
    struct suggestion suggestion = {.typed = words};
    sqlite3_stmt *names =
        sql_prepare(db, "SELECT coalesce(column_name, name) FROM catalogue", NO_PARAMETERS, error);
    while (sql_next(names, &ok, error)) {
        suggestion_consider(&suggestion, sql_text(names, 0));
        if (suggestion.best && suggestion.best != best) {
            snprintf(best, sizeof best, "%s", suggestion.best);
            suggestion.best = best;
        }
    }
    sqlite3_finalize(names);
    note("nothing matches '%s'%s%s%s", words, *best ? "; did you mean '" : "", best,
         *best ? "'?" : "");
    return ok;
}

static bool describe(sqlite3 *db, const struct arguments *arguments, const char *words,
                     struct error *error)
{
    const char *sql;
    struct output_settings settings;
    if (!output_settings_from(arguments, &settings, error) ||
        !choose_sql(db, arguments, words, &sql, error))
        return false;
    struct results results = {0};
    sqlite3_stmt *statement = sql_prepare(db, sql, PARAMETERS(value_string(words)), error);
    struct output *output = statement ? output_open(&settings, error) : NULL;
    bool ok = output && results_describe(&results, statement, "describe", NULL, error);
    // A table wraps keys, and never leaves one out.
    for (size_t i = 0; ok && i < results.sheet.column_count; i++)
        if (!sql_uses("kind type unit ibm_name source sources adds_up needs limit",
                      results.columns[i].name))
            results.columns[i].role = ROLE_KEY;
    ok = ok && results_write(&results, statement, output, error) && output_end(output, NULL, error);
    results_free(&results);
    sqlite3_finalize(statement);
    return output_close(output, ok, error) &&
           (results.row_count > 0 || !words || explain_no_match(db, words, error));
}

static enum exit_code run_describe(const struct arguments *arguments)
{
    struct error error;
    struct library library;
    sqlite3_str *joined = sqlite3_str_new(NULL);
    for (size_t i = 0; i < arguments->operand_count; i++)
        sqlite3_str_appendf(joined, "%s%s", i ? " " : "", arguments->operands[i]);
    char *words = sqlite3_str_finish(joined);
    sqlite3 *db = library_from(arguments, &library, &error) ? connect_blank_database(&error) : NULL;
    const bool ok =
        db && catalogue_make(db, &library, &error) && describe(db, arguments, words, &error);
    sqlite3_close(db);
    library_free(&library);
    sqlite3_free(words);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec describe_options[] = {
    {"all", 0, NULL, "Every entry, with every column"},
    {0},
};

const struct command describe_command = {
    .name = "describe",
    .operands = "[NAME | WORD...]",
    .summary = "Tables, reports, rules, sources and columns, with units and IBM's names",
    .details = "With nothing, it lists them. With the name of one, it lists its columns. Any\n"
               "other words are searched for in names and meanings. It needs no database.\n"
               "The words 'measures' and 'dimensions' list what --measure and --group take.\n",
    .examples = "smfq describe measures\n"
                "smfq describe WQ\n"
                "smfq describe selected_qpst\n"
                "smfq describe GETDVAL\n"
                "smfq describe valid gets\n",
    .options = {describe_options, output_options, library_options},
    .max_operands = -1,
    .run = run_describe,
};
