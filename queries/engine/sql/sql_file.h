// A documented SQL file: a comment header, then one SELECT. The header's first line is the
// question that it answers. A line that opens with a known word is a directive, which a more deeply
// indented line continues. Any other line is a note.
#pragma once

#include "parsers/base/error.h"

#include <stddef.h>

struct directive {
    const char *word;
    char *text;
};

struct sql_file {
    char *name;
    const char *question;
    char *notes;      // Lines, each ending in a newline.
    const char *body; // With no closing semicolon.
    struct directive *directives;
    size_t directive_count;
    char *storage;
    char *rewritten; // The body, if it has been replaced; from sqlite3_malloc().
};

// `words` ends with NULL. Free the result whether or not this succeeds.
bool sql_file_parse(const char *name, const char *text, const char *const *words,
                    struct sql_file *file, struct error *error);
void sql_file_free(struct sql_file *file);

// The text of the first directive with that word, or NULL.
const char *sql_file_directive(const struct sql_file *file, const char *word);

// Cuts the first word off a directive's text, which is left holding the rest.
const char *directive_take_word(struct directive *directive);

// The names that some SQL uses outside comments and strings, for sql_uses(). Free it with
// sqlite3_free(). NULL when out of memory.
char *sql_names(const char *sql);

// Whether a list of words separated by blanks or commas has this one, in any letter case.
bool sql_uses(const char *names, const char *name);
