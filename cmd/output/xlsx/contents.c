#include "cmd/output/xlsx/contents.h"

#include "parsers/base/span.h"

enum {
    HEADING_ROW = 3,
    PARAGRAPH_WIDTH = 160,
};

// Of those that end in a newline.
static int lines_of_paragraphs(const char *text)
{
    int lines = 0;
    for (const char *end; text && (end = strchr(text, '\n')); text = end + 1)
        lines += (int)(end - text) / PARAGRAPH_WIDTH + 1;
    return lines;
}

lxw_worksheet *add_contents_sheet(struct book *book, const struct output_settings *settings)
{
    static const struct {
        const char *name;
        double width;
    } columns[] = {{"subject", 22},         {"report", 24},
                   {"charts", 8},           {"question", WIDEST_COLUMN},
                   {"note", WIDEST_COLUMN}, {"rows", 9}};
    lxw_worksheet *sheet = book_add_sheet(book, "contents", "");
    if (!sheet)
        return NULL;
    book_write_text(book, (struct place){sheet, 0, 0}, value_string(settings->title), book->title);
    const int lines = lines_of_paragraphs(settings->description);
    if (lines > 0)
        worksheet_merge_range(sheet, 1, 0, 1, COUNT_OF(columns) - 2, "", book->prose);
    book_write_text(book, (struct place){sheet, 1, 0}, value_string(settings->description),
                    lines > 0 ? book->prose : book->remark);
    if (lines > 0) // The first rows stay in view, so this one is kept low.
        worksheet_set_row(sheet, 1, LXW_DEF_ROW_HEIGHT * (lines < 12 ? lines + 1 : 13), NULL);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        book_write_text(book, (struct place){sheet, HEADING_ROW, i}, value_string(columns[i].name),
                        book->heading);
        worksheet_set_column(sheet, (lxw_col_t)i, (lxw_col_t)i, columns[i].width, NULL);
    }
    worksheet_freeze_panes(sheet, HEADING_ROW + 1, 0);
    return sheet;
}

void list_in_contents(struct book *book, lxw_worksheet *contents, struct contents_entry entry)
{
    const size_t row = HEADING_ROW + 1 + entry.number;
    const struct value count = value_integer((int64_t)entry.row_count);
    book_write_text(book, (struct place){contents, row, 0}, value_string(entry.sheet->subject),
                    book->text);
    book_write_link(book, (struct place){contents, row, 1}, entry.rows, entry.rows->name);
    if (entry.charts)
        book_write_link(book, (struct place){contents, row, 2}, entry.charts, "charts");
    book_write_number(book, (struct place){contents, row, 5}, &count, 0);
    book_write_text(book, (struct place){contents, row, 3}, value_string(entry.sheet->title),
                    book->text);
    book_write_text(book, (struct place){contents, row, 4}, value_string(entry.remark), book->text);
}
