#include "queries/engine/sql/token.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *skip_blanks(const char *at)
{
    for (;;) {
        while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r' || *at == '\f')
            at++;
        if (at[0] == '\xef' && at[1] == '\xbb' &&
            at[2] == '\xbf') { // Joined files keep their byte order marks.
            at += 3;
        } else if (at[0] == '-' && at[1] == '-') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static bool is_in_word(char character)
{
    const unsigned char byte = (unsigned char)character;
    return isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

static struct token quoted(const char *start)
{
    const int quote = *start == '[' ? ']' : *start;
    const char *close = strchr(start + 1, quote);
    while (close && quote != ']' && close[1] == quote)
        close = strchr(close + 2, quote);
    if (!close)
        return (struct token){start, start + strlen(start), NULL, 0};
    return (struct token){start, close + 1, quote == '\'' ? NULL : start + 1,
                          (int)(close - start - 1)};
}

struct token token_at(const char *text)
{
    const char *start = skip_blanks(text), *end = start;
    if (*start && strchr("'\"`[", *start))
        return quoted(start);
    while (is_in_word(*end))
        end++;
    if (end > start)
        return (struct token){start, end, start, (int)(end - start)};
    return (struct token){start, start + (*start != '\0'), NULL, 0};
}

bool token_is(struct token token, const char *name)
{
    return token.name && (size_t)token.name_length == strlen(name) &&
           strncasecmp(token.name, name, strlen(name)) == 0;
}

bool token_is_any(struct token token, const char *words)
{
    const size_t length = (size_t)(token.end - token.start);
    while (*words) {
        const size_t own = strcspn(words, " ");
        if (own == length && strncasecmp(token.start, words, length) == 0)
            return true;
        words += own + (words[own] == ' ');
    }
    return false;
}

struct token token_outside_brackets(const char *text, const char *words)
{
    struct token token = token_at(text);
    for (int depth = 0; *token.start; token = token_at(token.end)) {
        if (depth == 0 && (*token.start == ')' || token_is_any(token, words)))
            break;
        depth += (*token.start == '(') - (*token.start == ')');
    }
    return token;
}
