#include "cli/command_table.h"

#define REQUIREMENTS "[NAME...] [-r FILE]"
#define OF_PIP "--requirement --constraint --index-url --find-links --no-index --no-binary --upgrade"
#define FINDS_A_BUILD "--workdir --profile --requirement"

/* The first is the default. */
const Subcommand COMMANDS[] = {
    {"build", TAKES_RECIPE, "build PyTorch, or another recipe (the default)", 1, command_build,
     "--profile --board --check --model --with --version --source --system --out --memory --detach --verbose",
     "--profile rpi-zero\n--board pi@raspberrypi.local --check my_model.py\n"
     "build cmake --source ~/project --memory 400M"},
    {INSTALL_COMMAND, REQUIREMENTS,
     "as pip install, into a venv on --board or here\n"
     "Whatever has no fitting wheel is built.",
     SIZE_MAX, command_build, "--board --check --venv " OF_PIP,
     "install -r requirements.txt --board pi@pi.local --check app.py\ninstall opencv-python"},
    {WHEEL_COMMAND, REQUIREMENTS,
     "as pip wheel, for the board\n"
     "These packages and all that they need go into --out, with a lock file.",
     SIZE_MAX, command_build, "--profile --out --source " OF_PIP,
     "wheel torch pillow 'safetensors>=0.4' --profile rpi-zero\nwheel --source project-1.0.tar.gz --profile "
     "rpi-zero"},
    {RUN_COMMAND, "-- COMMAND...",
     "run any build, such as pip's, within the memory\n"
     "Each compiler starts only when there is room. The exit status is the command's.",
     0, command_run, "--memory --jobs --swap --helpers --time-limit --detach",
     "run -- pip install opencv-python\nrun --memory 400M -- make -j"},
    {"plan", TAKES_RECIPE,
     "say what would be built, and how long it takes\n"
     "Also what is in the way, and whether a ready-made wheel would do.",
     1, command_plan, "--profile --board --requirement --model --verbose --json",
     "plan --profile rpi-zero\nplan -r requirements.txt --profile rpi-4\nplan --profile rpi-zero --model "
     "model.pt"},
    {"status", TAKES_RECIPE, "say whether a build is running, and how far it is", 1, command_status,
     FINDS_A_BUILD " --json", "status"},
    {"log", TAKES_RECIPE, "print a build's full log", 1, command_log, "--follow " FINDS_A_BUILD,
     "log --follow"},
    {"stop", TAKES_RECIPE, "stop a build, so that it can carry on later", 1, command_stop, FINDS_A_BUILD,
     "stop"},
    {"explain", "[FILE|-]", "name the cause of failure in any build log", 1, command_explain, "--json",
     "explain build.log"},
    {"list", "", "list the profiles, recipes and systems", 0, command_list, "--json", "list"},
    {"probe", "", "describe this machine, or a board", 0, command_probe, "--board --save --root --json",
     "probe --save board.yaml"},
    {"show", "KIND NAME",
     "print a profile, recipe or system\n"
     "KIND is one of those three words.",
     2, command_show, "--origins", "show profile rpi-zero\nshow recipe pytorch --origins"},
    {"verify", "WHEEL", "check any wheel against this machine or a board", 1, command_verify,
     "--profile --board --check --model", "verify armbuild-out/torch-*.whl --profile rpi-zero"},
    {"tune", TAKES_RECIPE, "find the run-time settings that help here", 1, command_tune, "--python --save",
     "tune"},
    {"report", TAKES_RECIPE, "write a page with a build's memory and jobs", 1, command_report,
     "--save --trace " FINDS_A_BUILD, "report --save report.html"},
    {"service", TAKES_RECIPE, "print a systemd unit that resumes a build at boot", 1, command_service,
     "--profile --requirement", "service --profile rpi-zero"},
    {"costs", TAKES_RECIPE, "print what a build measured, as a cost table", 1, command_costs, FINDS_A_BUILD,
     "costs --profile rpi-zero"},
    {"cache", "[list|prune|dir]",
     "show or prune what is kept between builds\n"
     "prune takes a size for the finished results, or all to empty the cache.",
     2, command_cache, "--json", "cache\ncache prune 500M"},
    {"clean", TAKES_RECIPE, "delete the work directory, and any leftover swap", 1, command_clean,
     "--keep-work " FINDS_A_BUILD, "clean --profile rpi-zero"},
    {HELP_COMMAND, "[COMMAND]", "its options and examples; --verbose: all options", 1, command_help,
     "--verbose", "help install"},
};

const size_t COMMAND_COUNT = COUNT(COMMANDS);

const Subcommand *command_named(const char *name)
{
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        if (text_equal(command->name, name))
            return command;
    return NULL;
}

Strings command_names(Arena *arena)
{
    Strings names = {0};
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        PUSH(arena, &names, command->name);
    return names;
}
