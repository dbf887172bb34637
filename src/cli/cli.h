/* What the commands share. Each command has a file of its own. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/json.h"
#include "build/executor/executor.h"
#include "build/survey/gather.h"
#include "cli/options.h"

/* In the state directory, to the work directory of the latest build. */
#define LATEST_LINK_NAME "latest"
#define WHEEL_COMMAND "wheel"
#define INSTALL_COMMAND "install"
#define USUAL_RECIPE "pytorch"

typedef struct {
    Arena *arena;
    Options options;
    Strings arguments; /* the words after the command */
    Installation installation;
} Cli;

/* locate.c: armbuild's own files, and the user's directories. */
bool cli_locate(Cli *cli, Error *error);
bool cli_store_size(const char *text, int64_t *kib, Error *error);

/* application.c */
bool is_application_command(const char *word);
/* If the command line has requirements, the request becomes one for an application. */
bool cli_read_application(const Cli *cli, Request *request, Error *error);

/* planning.c */
bool cli_plan_request(const Cli *cli, const Request *given, Plan *plan, Error *error);
/* Of the command line's recipe and options. */
bool cli_plan(const Cli *cli, Plan *plan, Error *error);
bool cli_plan_resolving(const Cli *cli, Resolving why, Plan *plan, Error *error);
/* Adds what goes along with the script of --check, and what is held back. */
bool cli_list_sent(const Cli *cli, const Request *request, Remarks *remarks, Error *error);
/* For commands that only need to find the work directory: --workdir alone is enough. */
bool cli_find_workdir(const Cli *cli, const char **workdir, Error *error);
/* For looking after a build, which has to be there. With nothing to go by, it is the latest. */
bool cli_find_build(const Cli *cli, const char **workdir, Error *error);

/* run.c */
bool cli_plan_run(const Cli *cli, Plan *plan, Error *error);

/* plan_print.c and plan_json.c */
/* Unless it is verbose, only what a person has to know or has chosen, on one screen. */
void plan_print(const Plan *plan, const Remarks *surveyed, const Options *options);
/* On stderr, before a build. */
void plan_announce(const Plan *plan, bool is_verbose);
/* How a package is come by, and in `ms` how long that takes, or -1. */
const char *package_way(const Plan *plan, const Package *package, int64_t *ms);
/* A word for why it is built. */
const char *unit_purpose(const Plan *plan, const Unit *unit);
cJSON *plan_to_json(const Plan *plan, const Remarks *remarks);

/* probe_save.c */
bool probe_save(const Cli *cli, const Host *host, const Profile *matching, const char *path, Error *error);

/* board.c */
bool cli_read_board(const Cli *cli, Host *host, Error *error);
/* Before a plan is made. Without --board it does nothing. */
bool cli_meet_board(const Cli *cli, Error *error);
/* The file that was made when it was last met. */
bool cli_board_profile(const Cli *cli, const char **profile, Error *error);

bool command_build(const Cli *cli, Error *error);
bool command_run(const Cli *cli, Error *error);
bool command_plan(const Cli *cli, Error *error);
bool command_probe(const Cli *cli, Error *error);
bool command_list(const Cli *cli, Error *error);
bool command_show(const Cli *cli, Error *error);
bool command_costs(const Cli *cli, Error *error);
bool command_cache(const Cli *cli, Error *error);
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
