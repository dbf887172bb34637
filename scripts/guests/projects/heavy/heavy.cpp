// Makes cc1plus touch about 550 MiB for very little work: GCC copies every string token before it parses,
// and then skips the arguments of an attribute that it does not know.
#include "parts.h"

#pragma GCC diagnostic ignored "-Wattributes"

#define QUOTE(text) #text
#define STRING(text) QUOTE(text)
#define X4(text) text text text text
#define X16(text) X4(X4(text))
#define X256(text) X16(X16(text))
#define X2112(text) X256(X4(text text)) X16(X4(text))

// Just under 256 KiB, because the garbage collector rounds sizes up to a power of two.
#define BLOCK STRING(X256(X16(ballast_ballast_ballast_ballast_ballast_ballast_ballast_ballas)))

[[armbuild::ballast(X2112(BLOCK))]] int heavy()
{
    return 1000;
}
