/* What an install on a board is made of, and what it is called there. */
#ifndef BUILD_HANDOVER_PARCEL_H
#define BUILD_HANDOVER_PARCEL_H

#include "build/handover/handover.h"

typedef struct {
    const char *owner;        /* the same for each build of a project, and for no other project */
    const char *top;          /* from the home directory on the board */
    const char *name;         /* in that */
    const char *second_name;  /* where another project has that one */
    const char *version;      /* a digest of the results */
    Strings of_work, of_tree; /* relative to the work directory and to --out */
    Strings dependencies;     /* the wheels that come along */
    const char *contents;     /* of a tree and of archives, as on_board.sh reads it for files-damage */
    bool is_venv;
} Parcel;

/* With no files yet. */
Parcel parcel_named(Arena *arena, const char *name, Strings identity, Strings digests);
Parcel parcel_of(const Handover *handover);

#endif
