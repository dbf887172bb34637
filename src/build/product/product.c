#include "build/product/product.h"

const Product *product_of(const Deliverable *deliverable)
{
    static const Product *const products[] = {
        [PRODUCT_TREE] = &TREE_PRODUCT,
        [PRODUCT_LIBRARY] = &LIBRARY_PRODUCT,
        [PRODUCT_WHEEL] = &WHEEL_PRODUCT,
        [PRODUCT_ARCHIVE] = &ARCHIVE_PRODUCT,
        [PRODUCT_GIVEN_WHEEL] = &GIVEN_WHEEL_PRODUCT,
    };
    return products[deliverable->kind];
}
