// What a format implements. output.c checks the stream after each call.
#pragma once

#include "cmd/output/badness.h"
#include "cmd/output/output.h"
#include "cmd/output/whole_file.h"

struct output {
    struct output_settings settings;
    const struct writer *writer;
    struct whole_file file;
    const struct sheet *sheet; // Between begin and end.
    size_t sheet_count;        // Of those that have ended.
    size_t row_count;          // In this sheet, before the current row.
    struct suspects suspects;  // Once the findings are written.
    void *state;               // The writer's own: `state_size` bytes, zero at first.
};

// Only `row` is required. `release` is called last, whatever has failed.
struct writer {
    size_t state_size;
    bool (*open)(struct output *output, struct error *error);
    bool (*begin)(struct output *output, struct error *error);
    bool (*row)(struct output *output, const struct value *values, struct error *error);
    bool (*end)(struct output *output, const char *remark, struct error *error);
    bool (*passage)(struct output *output, const struct passage *passage, struct error *error);
    bool (*finish)(struct output *output, struct error *error);
    void (*release)(struct output *output);
};

extern const struct writer table_writer, csv_writer, json_writer, xlsx_writer, html_writer;
