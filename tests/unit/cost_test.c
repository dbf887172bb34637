#include "support.h"

#include "cost/predict.h"

START_TEST(a_table_reads_back_what_was_printed)
{
    CostTable table = {0}, again = {0};
    cost_table_put(arena, &table, (Cost){"b with space.o", MIB(900), 1});
    cost_table_put(arena, &table, (Cost){"a.o", MIB(1), 2});
    cost_table_put(arena, &table, (Cost){"a.o", MIB(100), 3000});
    FILE *file = fopen(here("costs.tsv"), "w");
    cost_table_print(file, &table);
    fclose(file);
    assert_works(cost_table_load(arena, here("costs.tsv"), &again, &error));
    ck_assert_uint_eq(again.rows.count, 2);
    ck_assert_int_eq(cost_table_get(&again, "a.o")->ms, 3000);
    ck_assert_str_eq(cost_table_heaviest(&again)->name, "b with space.o");
}

START_TEST(a_damaged_table_is_refused_by_line)
{
    CostTable table = {0};
    assert_works(cost_table_load(arena, put("crlf", "# armbuild cost table, format 1\r\n1\t2\ta.o\r\n"),
                                 &table, &error));
    ck_assert_ptr_nonnull(cost_table_get(&table, "a.o"));
    assert_fails(cost_table_load(arena, put("t", "1\t2\ta\n"), &table, &error), STATUS_USAGE, "t:1");
    assert_fails(
        cost_table_load(arena, put("t", "# armbuild cost table, format 1\n\n1 2 a\n"), &table, &error),
        STATUS_USAGE, "t:3");
}

START_TEST(predictions_use_the_best_that_is_known)
{
    CostTable shipped = {0};
    cost_table_put(arena, &shipped, (Cost){"lib/big.o", MIB(1024), 10000});
    cost_table_put(arena, &shipped, (Cost){"lib/other.o", MIB(1000), 1000});
    Predictor predictor = predictor_make(arena, &shipped);
    ck_assert_int_eq(predict(&predictor, "new/file.o").peak_kib, MIB(512));
    ck_assert_int_eq(predict(&predictor, "lib/other.o").peak_kib, MIB(1100));

    /* Twice the memory and three times the time, weighed against the table's own word. */
    predictor_learn(&predictor, (Cost){"lib/big.o", MIB(2048), 30000});
    ck_assert_int_eq(predict(&predictor, "lib/big.o").ms, 30000);
    ck_assert_int_eq(predict(&predictor, "lib/other.o").peak_kib, MIB(1650));
    ck_assert_int_eq(predict(&predictor, "lib/other.o").ms, 2000);

    predictor_learn(&predictor, (Cost){"small/a.o", MIB(40), 100});
    ck_assert_int_eq(predict(&predictor, "small/b.o").peak_kib, MIB(50));
    ck_assert_int_eq(predict(&predictor, "new/file.o").peak_kib, MIB(1305));
}

void add_cost_tests(Suite *suite)
{
    TCase *tests = new_case(suite, "cost");
    tcase_add_test(tests, a_table_reads_back_what_was_printed);
    tcase_add_test(tests, a_damaged_table_is_refused_by_line);
    tcase_add_test(tests, predictions_use_the_best_that_is_known);
}
