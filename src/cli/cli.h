/* What the commands share. Each command has a file of its own. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/json.h"
#include "cli/options.h"
#include "stage/build.h"

typedef struct {
    Arena *arena;
    Options options;
    Strings arguments; /* the words after the command */
    Installation installation;
    Catalog catalog;
} Cli;

/* A plan, with all that it was made from. */
typedef struct Planned {
    Host host;
    Recipe recipe;
    Profile profile;
    CostTable costs;
    Plan plan;
    LIST(struct Planned *) parts; /* its libraries, then those of --with */
} Planned;

/* locate.c: armbuild's own files, and the user's directories. */
bool cli_locate(Cli *cli, Error *error);

/* planning.c */
/* Also checks its features against every recipe, and against `recipe` unless that is NULL. */
bool cli_load_profile(const Cli *cli, const char *name, const Recipe *recipe, Profile *profile, Error *error);
bool cli_plan(const Cli *cli, Planned *planned, Error *error);
/* For a recipe other than the command line's, or with another request. */
bool cli_plan_for(const Cli *cli, Host host, const char *recipe, const char *profile_name, Request request,
                  Planned *planned, Error *error);
/* For commands that only need to find the work directory: --workdir alone is enough. */
bool cli_find_workdir(const Cli *cli, Planned *planned, Error *error);
/* For looking after a build, which has to be there. With nothing to go by, it is the latest. */
bool cli_find_build(const Cli *cli, const char **workdir, Error *error);
BuildRequest cli_request(const Cli *cli, const Planned *planned, Listener listener);
/* NULL if no profile describes that machine. */
const Profile *cli_matching_profile(const Cli *cli, const Host *host);

/* parts.c */
/* For a build within that one, in a work directory of that name. */
Request cli_part_request(Arena *arena, const Plan *main_plan, const char *name);
/* Plans it, with the main build's choice of the features that both recipes have. */
const Plan *cli_plan_part(const Cli *cli, Planned *planned, const char *recipe, const char *profile_name,
                          Request request, Error *error);

/* libraries.c */
bool cli_plan_libraries(const Cli *cli, Planned *planned, Error *error);
/* Those of the plan's that this machine has, new enough. */
Strings cli_installed_libraries(Arena *arena, const Plan *plan);

/* companions.c */
bool cli_plan_companions(const Cli *cli, Planned *planned, Error *error);
/* Asks the interpreter for the module that the recipe builds on. */
Base cli_installed_base(const Cli *cli, const Recipe *recipe, const char *python);

/* plan.c */
void plan_print(FILE *stream, const Plan *plan);
cJSON *plan_to_json(const Plan *plan);

/* probe_save.c */
bool probe_save(const Cli *cli, const Host *host, const Profile *matching, Error *error);

bool command_build(const Cli *cli, Error *error);
bool command_plan(const Cli *cli, Error *error);
bool command_probe(const Cli *cli, Error *error);
bool command_list(const Cli *cli, Error *error);
bool command_show(const Cli *cli, Error *error);
bool command_costs(const Cli *cli, Error *error);
bool command_clean(const Cli *cli, Error *error);
bool command_status(const Cli *cli, Error *error);
bool command_log(const Cli *cli, Error *error);
bool command_stop(const Cli *cli, Error *error);
bool command_report(const Cli *cli, Error *error);
bool command_service(const Cli *cli, Error *error);
bool command_verify(const Cli *cli, Error *error);
bool command_tune(const Cli *cli, Error *error);
bool command_explain(const Cli *cli, Error *error);

#endif
