/* A kind of product knows how it is packed, checked and published: a file for each, and a line in product.c.
 */
#ifndef BUILD_PRODUCT_PRODUCT_H
#define BUILD_PRODUCT_PRODUCT_H

#include "build/build.h"

typedef struct {
    /* The package stage. The inputs are as in Stage. */
    void (*packed_inputs)(const Build *build, Settings *inputs);
    bool (*pack)(Build *build, const Deliverable *product, Error *error);
    Strings (*packed)(const Build *build);

    /* The verify stage takes all of a unit's products through each of these before the next. */
    bool (*checked_inputs)(const Build *build, const Deliverable *product, Settings *inputs, Error *error);
    /* Reads its files, and adds what they need to the build's `run_packages`. */
    bool (*inspect)(Build *build, Error *error);
    bool (*check)(Build *build, const Deliverable *product, Error *error);
    bool (*publish)(Build *build, Error *error); /* also of one from the store. NULL: it stays where it is */
    Strings (*published)(const Build *build);

    /* As Stage's `ask`, for the package stage. May be NULL. */
    bool (*find_change)(Build *build, const Deliverable *product, const char **changed, Error *error);

    bool checks_need_compiler; /* so they cannot run on a board */
} Product;

extern const Product TREE_PRODUCT, LIBRARY_PRODUCT, WHEEL_PRODUCT, ARCHIVE_PRODUCT, GIVEN_WHEEL_PRODUCT;

const Product *product_of(const Deliverable *deliverable);

#endif
