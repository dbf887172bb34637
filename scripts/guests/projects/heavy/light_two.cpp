#include "parts.h"

int light_two()
{
    return 34;
}
