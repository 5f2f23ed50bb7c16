#include "cmd/nightly/mail.h"

#include "cmd/cli/message.h"
#include "cmd/nightly/job.h"
#include "cmd/text/utf8.h"
#include "parsers/base/platform.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_IN_FULL = 8, // Findings. The job's own troubles are all given in full.
    MOST_BY_NAME = 40,
};

enum {
    SUBJECT,
    HEADLINE,
    DETAIL,
    NIGHT,
    IS_FINDING,
    OTHER_NIGHTS,
    RESOLVED_ON,
    ITEM_COUNT,
};

// What was news on several nights is told once, as it last was at its gravest.
// clang-format off
static const char items_sql[] =
    "SELECT SUBJECT, HEADLINE, DETAIL, NIGHT, KIND = 'finding', others,"
    " (SELECT iif(SEVERITY IS NULL, date(AS_OF), NULL) FROM finding_sightings"
    "  WHERE FINDING_ID = TOPIC ORDER BY AS_OF DESC LIMIT 1) AS resolved_on, count(*) OVER ()"
    " FROM (SELECT *, row_number() OVER (alike ORDER BY SEVERITY = 'critical' DESC, NIGHT DESC,"
    "   NEWS_ID DESC) AS position, count(*) OVER alike - count(*) OVER (PARTITION BY item, NIGHT) AS others"
    "  FROM (SELECT *, iif(KIND = 'finding', TOPIC, DETAIL || iif(KIND = 'rules', TOPIC, '')) AS item"
    "   FROM nightly_news WHERE STATE = 'sending') WINDOW alike AS (PARTITION BY item))"
    " WHERE position = 1 ORDER BY SEVERITY = 'critical' DESC, DETAIL IS NULL, KIND <> 'finding',"
    " resolved_on NOT NULL, IMPACT DESC, NEWS_ID";
// clang-format on

static void append_column(sqlite3_str *mail, sqlite3_stmt *item, int column)
{
    const struct value text = sql_column(item, column);
    append_printable(mail, &text);
}

static void append_subject(sqlite3_str *mail, sqlite3_stmt *first)
{
    const int64_t others = sqlite3_column_int64(first, ITEM_COUNT) - 1;
    sqlite3_str_appendall(mail, "smfq: ");
    append_column(mail, first, SUBJECT);
    if (others > 0)
        sqlite3_str_appendf(mail, " (and %s more)", grouped(others).text);
    sqlite3_str_appendall(mail, "\n");
}

static void append_page(sqlite3_str *mail, const char *night)
{
    char name[64];
    snprintf(name, sizeof name, NIGHTS "/%s.html", night);
    char *path = platform_real_path(name);
    char *line = path ? sqlite3_mprintf("Page: %s\n", path) : NULL;
    if (line && !strstr(text_of(mail), line))
        sqlite3_str_appendall(mail, line);
    sqlite3_free(line);
    free(path);
}

static void append_in_full(sqlite3_str *mail, sqlite3_stmt *item)
{
    const int64_t others = sqlite3_column_int64(item, OTHER_NIGHTS);
    sqlite3_str_appendall(mail, "\n");
    append_column(mail, item, HEADLINE);
    sqlite3_str_appendall(mail, "\n");
    for (const char *line = sql_text(item, DETAIL); *line;) {
        const struct value text = value_text(line, strcspn(line, "\n"));
        append_printable(mail, &text);
        sqlite3_str_appendall(mail, "\n");
        line += text.length + (line[text.length] == '\n');
    }
    if (others > 0)
        sqlite3_str_appendf(mail, "It was also news on %s other night%s.\n", grouped(others).text,
                            plural(others));
    if (*sql_text(item, RESOLVED_ON))
        sqlite3_str_appendf(mail, "It was resolved on %s.\n", sql_text(item, RESOLVED_ON));
    if (sqlite3_column_int(item, IS_FINDING))
        append_page(mail, sql_text(item, NIGHT));
}

bool compose_mail(sqlite3 *db, sqlite3_str *mail, struct error *error)
{
    sqlite3_stmt *items = sql_prepare(db, items_sql, NO_PARAMETERS, error);
    sqlite3_str *names = sqlite3_str_new(NULL);
    int64_t in_full = 0;
    int64_t by_name = 0;
    bool ok = true;
    while (sql_next(items, &ok, error)) {
        if (sqlite3_str_length(mail) == 0)
            append_subject(mail, items);
        if (!sqlite3_column_int(items, IS_FINDING) ||
            (*sql_text(items, DETAIL) && in_full++ < MOST_IN_FULL)) {
            append_in_full(mail, items);
        } else if (by_name++ < MOST_BY_NAME) {
            sqlite3_str_appendall(names, "- ");
            append_column(names, items, HEADLINE);
            sqlite3_str_appendf(names, " (%s)\n", sql_text(items, NIGHT));
        }
    }
    sqlite3_finalize(items);
    if (by_name > 0)
        sqlite3_str_appendf(mail, "\nAlso:\n%s", text_of(names));
    if (by_name > MOST_BY_NAME)
        sqlite3_str_appendf(mail, "- And %s more, which 'smfq report findings' lists.\n",
                            grouped(by_name - MOST_BY_NAME).text);
    text_free(names);
    return ok && (!sqlite3_str_errcode(mail) || fail_memory(error));
}
