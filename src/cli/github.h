/* Log groups, annotations and a job summary, when armbuild runs in GitHub Actions. */
#ifndef CLI_GITHUB_H
#define CLI_GITHUB_H

#include "base/event.h"
#include "base/text.h"

typedef struct {
    Arena arena;
    bool is_in_group;
    Settings rows; /* of the summary */
} Github;

bool github_is_watching(void);

/* Before the event is printed. True if it has been shown as an annotation, and needs no line of its own. */
bool github_receive(Github *github, const Event *event, bool groups_stages);

/* `error` is NULL if all went well. */
void github_summarise(const char *recipe, Github *github, const Error *error);

/* As an annotation, and as text that the runner cannot take for its own commands. */
void github_print_error(const Error *error);

#endif
