// Just enough of SQL's lexical rules to tell names from strings and comments.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct token {
    const char *start, *end; // Equal at the end of the text.
    const char *name;        // Of a word or quoted name, without its quotes; else NULL.
    int name_length;
};

// The first token at or after `text`, past blanks and comments.
struct token token_at(const char *text);

// Whether it is that word or name, in any letter case.
bool token_is(struct token token, const char *name);

// The same for any of several, separated by blanks. A character such as ";" may be among them.
bool token_is_any(struct token token, const char *words);

// The first such token that is outside any bracket, or else the end of the text or of the bracket.
struct token token_outside_brackets(const char *text, const char *words);
