/* armbuild's own files. */
#ifndef CONFIG_INSTALLATION_H
#define CONFIG_INSTALLATION_H

#include "config/catalog.h"

typedef struct {
    const char *program, *launcher, *hook;
    const char *shared_scripts;
    const char *version;
    Catalog catalog;
} Installation;

#endif
