/* What the kinds of product have in common. */
#ifndef BUILD_PRODUCT_CHECKS_H
#define BUILD_PRODUCT_CHECKS_H

#include "build/product/product.h"

/* elf.c */
/* `files` is a wheel, an archive or a list of paths. Their libraries' packages go to `package_list`, if
 * given. */
bool check_elf_files(Build *build, const char *files, const char *package_list, Error *error);
/* Against a sysroot, if there is one. */
bool check_installed_files(Build *build, const Strings *paths, Error *error);

/* tree.c: the recipe's own checks, in the installed tree. */
bool tree_checked_inputs(const Build *build, const Deliverable *product, Settings *inputs, Error *error);
bool tree_check(Build *build, const Deliverable *product, Error *error);

/* run_packages.c: adds those of the libraries that the files load, and the recipe's. */
bool find_run_packages(Build *build, const Strings *files, bool is_for_python, Error *error);
/* By the manifest beside that packed file; none before it has passed its checks. */
Strings packages_in_manifest(Arena *arena, const char *packed);

/* trial.c: installs the wheel where nothing of the build can be seen, and runs those steps on it. */
/* What they print is in the log from `log_start` on. */
bool try_wheel(Build *build, const Steps *steps, off_t *log_start, Error *error);
bool try_wheels(Build *build, Strings wheels, const Steps *steps, off_t *log_start, Error *error);

/* publish.c */
typedef struct {
    const char *noun;      /* "wheel" */
    bool was_tried_afresh; /* in a system with nothing but its run-time packages */
} Publication;

/* Each file, its manifest and SHA256SUMS. */
bool publish_files(Build *build, const Publication *publication, const Strings *packed, Error *error);
/* Wheels of other units and from an index, each with its manifest if it has one. */
bool publish_as_they_are(const Build *build, const Strings *wheels, Error *error);
Strings published_files(const Build *build, const Strings *packed);
/* Those that are there, and the content of each product. */
void input_published(const Build *build, Settings *inputs, const char *name, const Strings *packed);

#endif
