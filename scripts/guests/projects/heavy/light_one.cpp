#include "parts.h"

int light_one()
{
    return 200;
}
