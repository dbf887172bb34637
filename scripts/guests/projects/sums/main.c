#include <stdio.h>

int generated(void), part1(void), part2(void), part3(void), part4(void), part5(void);

/* Eleven times the edition. */
int main(void)
{
    printf("%d\n", generated() + part1() + part2() + part3() + part4() + part5());
    return 0;
}
