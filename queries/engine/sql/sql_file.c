#include "queries/engine/sql/sql_file.h"

#include "queries/engine/sql/token.h"

#include <ctype.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

char *sql_names(const char *sql)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    sqlite3_str_appendall(names, " ");
    for (struct token token = token_at(sql); *token.start; token = token_at(token.end))
        if (token.name)
            sqlite3_str_appendf(names, "%.*s ", token.name_length, token.name);
    return sqlite3_str_finish(names);
}

bool sql_uses(const char *names, const char *name)
{
    const size_t length = strlen(name);
    const char first[] = {(char)toupper((unsigned char)*name), (char)tolower((unsigned char)*name),
                          0};
    for (const char *at = names; (at = strpbrk(at, first)); at++)
        if ((at == names || !is_name_character(at[-1])) && strncasecmp(at, name, length) == 0 &&
            !is_name_character(at[length]))
            return true;
    return false;
}

// Cuts off the closing semicolon, and any comment after the last real token.
static void trim_body(char *body)
{
    size_t length = 0;
    for (struct token token = token_at(body); *token.start; token = token_at(token.end))
        if (*token.start != ';')
            length = (size_t)(token.end - body);
    body[length] = '\0';
}

static const char *known_word(const char *line, const char *const *words)
{
    const size_t length = strcspn(line, " \t");
    for (; *words; words++)
        if (strlen(*words) == length && strncmp(*words, line, length) == 0)
            return *words;
    return NULL;
}

static char *skip_blanks(char *text)
{
    return text + strspn(text, " \t");
}

// Lines are joined in place: a later line always lies past the end of the text that it joins.
static void append_line(char *text, char separator, const char *line)
{
    char *end = text + strlen(text);
    *end++ = separator;
    memmove(end, line, strlen(line) + 1);
}

static void take_line(struct sql_file *file, char *line, const char *const *words, char **open)
{
    char *text = skip_blanks(line);
    const char *word = known_word(text, words);
    if (*open && *text && text - line > 2) {
        append_line(*open, ' ', text);
        return;
    }
    *open = NULL;
    if (word) {
        *open = skip_blanks(text + strlen(word));
        file->directives[file->directive_count++] = (struct directive){word, *open};
    } else if (!*file->question) {
        file->question = text;
    } else if (*text) {
        snprintf(file->notes + strlen(file->notes), strlen(text) + 2, "%s\n", text);
    }
}

bool sql_file_parse(const char *name, const char *text, const char *const *words,
                    struct sql_file *file, struct error *error)
{
    *file = (struct sql_file){
        .name = strdup(name),
        .question = "",
        .notes = calloc(strlen(text) + 1, 1),
        .directives = calloc(strlen(text) / 4 + 1, sizeof *file->directives),
        .storage = strdup(text),
    };
    if (!file->name || !file->notes || !file->directives || !file->storage)
        return fail_memory(error);

    char *at = file->storage + strspn(file->storage, " \t\r\n");
    char *open = NULL;
    while (strncmp(at, "--", 2) == 0) {
        char *line = at + 2;
        char *end = line + strcspn(line, "\r\n");
        at = end + strspn(end, " \t\r\n");
        while (end > line && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        take_line(file, line, words, &open);
    }
    trim_body(at);
    file->body = at;
    return *at || fail(error, "%s: there is no SELECT after the header", name);
}

void sql_file_free(struct sql_file *file)
{
    free(file->name);
    free(file->notes);
    free(file->directives);
    free(file->storage);
    sqlite3_free(file->rewritten);
}

const char *sql_file_directive(const struct sql_file *file, const char *word)
{
    for (size_t i = 0; i < file->directive_count; i++)
        if (strcmp(file->directives[i].word, word) == 0)
            return file->directives[i].text;
    return NULL;
}

const char *directive_take_word(struct directive *directive)
{
    char *word = directive->text;
    char *end = word + strcspn(word, " \t");
    directive->text = skip_blanks(end);
    *end = '\0';
    return word;
}
