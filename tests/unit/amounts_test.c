#include "parsers/base/amounts.h"

#include <criterion/criterion.h>

Test(amounts, a_time_has_three_digits_in_the_unit_that_suits)
{
    static const struct {
        double microseconds;
        const char *text;
    } cases[] = {
        {0, "0 µs"},
        {6.283, "6.28 µs"},
        {999.4, "999 µs"},
        {999.6, "1 ms"},
        {1500, "1.5 ms"},
        {-2.5e6, "-2.5 s"},
        {59.99e6, "1 min"},
        {900e6, "15 min"},
        {81359854996, "22.6 h"},
        {45 * 3600e6, "45 h"},
        {4000 * 86400e6, "4000 days"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const struct number_text said = time_span(cases[i].microseconds);
        cr_expect_str_eq(said.text, cases[i].text);
    }
}
