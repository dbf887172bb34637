/* What is made of a failed command's output. The build only passes it on. */
#ifndef BUILD_DIAGNOSIS_H
#define BUILD_DIAGNOSIS_H

#include "plan/advice.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    const char *excerpt; /* its first error; may be "" */
    const char *cause;   /* with the ways out in that situation; "" if none is known */
} Diagnosis;

/* Reads from `offset` on. `scripts` is the directory with the failure rules. */
typedef Diagnosis Diagnose(Arena *arena, const char *scripts, const Situation *situation, FILE *output,
                           off_t offset);

#endif
