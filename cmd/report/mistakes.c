#include "cmd/report/mistakes.h"

#include "cmd/cli/message.h"
#include "cmd/cli/suggest.h"
#include "cmd/cli/suggest_column.h"
#include "queries/engine/model/mention.h"
#include "queries/engine/select/source_columns.h"

#include <ctype.h>
#include <stdio.h>

// A note starts with a capital, unless it goes on from the line before.
void warn_of_misspelt_directives(const char *path, const char *text, const char *const *words)
{
    bool is_in_sentence = false;
    for (int number = 1; *text; number++) {
        const size_t length = strcspn(text, "\n");
        const char *start = text + strspn(text, " \t\r");
        const char *end = text + length;
        text = end + (*end == '\n');
        if (start >= end)
            continue;
        if (strncmp(start, "--", 2) != 0)
            return;
        const size_t indent = strspn(start + 2, " \t");
        start += 2 + indent;
        while (end > start && isspace((unsigned char)end[-1]))
            end--;
        char word[32];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(start, " \t\r\n"), start);
        struct suggestion suggestion = {.typed = word};
        for (const char *const *known = words; *known; known++)
            suggestion_consider(&suggestion, *known);
        const bool is_directive = suggestion.best && strcmp(suggestion.best, word) == 0;
        const bool is_doubtful = suggestion.best && !is_directive && !is_in_sentence &&
                                 indent <= 2 && islower((unsigned char)*word);
        if (is_doubtful)
            warn("%s: line %d: '%s' is no directive, so the line is taken for a note; did you mean "
                 "'%s'?",
                 path, number, word, suggestion.best);
        is_in_sentence = number > 1 && !is_directive && !is_doubtful && indent <= 2 &&
                         end > start && !strchr(".?!:", end[-1]);
    }
}

void suggest_source_column(sqlite3 *db, const struct report *report, struct error *error)
{
    char *names = sql_names(report->file.body);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendf(sql, "%s\n", report->file.body);
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);) {
        struct source_columns *columns =
            source_is_plain(&source) ? NULL : source_columns_of(&source);
        for (size_t i = 0; columns && i < columns->count; i++)
            sqlite3_str_appendf(sql, " AS \"%w\"", columns->at[i].name);
        source_columns_free(columns);
    }
    const struct model_source *own;
    for (const char *rest = report->file.body; (own = next_model_source(&rest));)
        for (size_t i = 0; i < own->figure_count; i++)
            sqlite3_str_appendf(sql, " AS \"%w\"", own->figures[i].name);
    suggest_column(db, text_of(sql), error);
    text_free(sql);
    sqlite3_free(names);
}
