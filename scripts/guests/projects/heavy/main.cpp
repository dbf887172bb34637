#include "parts.h"

#include <cstdio>

int main()
{
    std::printf("%d\n", heavy() + light_one() + light_two());
}
