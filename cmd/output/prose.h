// A document's passages as text, or as Markdown.
#pragma once

#include "cmd/output/writer.h"

// In columns of a terminal.
int document_width(const struct output *output);

bool write_text_passage(struct output *output, const struct passage *passage, struct error *error);

// Goes before and after a table, which in Markdown is a block of code.
void write_fence(const struct output *output);
