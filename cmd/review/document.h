// A review on its way out. After a failure, which `ok` and `error` tell of, every step does
// nothing.
#pragma once

#include "cmd/output/briefing.h"
#include "cmd/output/output.h"
#include "parsers/base/amounts.h"
#include "queries/engine/report/report.h"

struct document {
    const struct arguments *arguments;
    sqlite3 *db;
    const struct library *library;
    const struct selection *selection;
    struct selection systems; // The queue managers that the selected work runs on, as a whole.
    bool is_of_some_work;     // A filter picks queues, applications or the like.
    const char *series_by;    // The grain of charts: "hour" or "day".
    struct output *output;
    sqlite3_str *text; // The passage in the making.
    int section_count;
    bool ok;
    struct error *error;
};

#define ADD(document, ...) sqlite3_str_appendf((document)->text, __VA_ARGS__)

// `label` may be NULL. With no `text` it is what ADD() has gathered, and with none of that nothing.
void put(struct document *document, enum passage_kind kind, const char *label, const char *text);
void put_briefing(struct document *document, enum passage_kind kind,
                  const struct briefing *briefing);

// A numbered heading.
void start_section(struct document *document, const char *heading);

// Ends the paragraph with these words, in the format of sqlite3_mprintf().
void say(struct document *document, const char *format, ...) PRINTF_LIKE(2);

// `sheet` comes with its first row only.
void quote_row(struct document *document, const struct sheet *sheet, const struct value *values);
void end_sheet(struct document *document);

// With no more digits than it needs, and no blank.
void append_moment(sqlite3_str *out, const char *lead, int64_t moment);

// The options that select the same records, ready to paste, and --db.
void append_selection(sqlite3_str *out, const struct document *document,
                      const struct selection *selection);

// Three digits or so: "0.25", "61.3", "12,345".
struct number_text roughly(double number);
