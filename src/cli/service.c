/* armbuild service: a systemd unit that gives the same build command at every boot. */
#include "cli/cli.h"

#include "base/json.h"

#include <ctype.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* systemd acts on % everywhere, and on $ in a command. */
static const char *quote(Arena *arena, const char *word, bool in_command)
{
    Buffer quoted = {0};
    buffer_puts(arena, &quoted, "\"");
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        if (*c == '%' || (*c == '$' && in_command))
            buffer_add(arena, &quoted, (const char *)c, 1);
        buffer_puts(arena, &quoted,
                    iscntrl(*c) || strchr("\"\\;", *c) ? arena_printf(arena, "\\x%02x", *c)
                                                       : arena_printf(arena, "%c", *c));
    }
    buffer_puts(arena, &quoted, "\"");
    return quoted.bytes;
}

/* By env, because WorkingDirectory= takes no quotes. */
static const char *command_line(const Cli *cli, const Plan *plan)
{
    Arena *arena = cli->arena;
    Strings words =
        STRINGS(arena, "/usr/bin/env", arena_printf(arena, "--chdir=%s", plan->request.current_directory),
                cli->installation.program);
    FOR_EACH (word, &cli->options.given)
        if (!text_equal(*word, "--json") && !text_equal(*word, "--detach"))
            PUSH(arena, &words, *word == cli->options.words.items[0] ? "build" : *word);
    FOR_EACH (word, &words)
        *word = quote(arena, *word, true);
    return strings_join(arena, &words, " ");
}

static const char *environment_lines(Arena *arena, const Plan *plan)
{
    static const char *const kept[] = {"PATH", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"};
    Settings settings = {0};
    settings_merge(arena, &settings, &plan->facts->environment);
    for (size_t i = 0; i < COUNT(kept); i++)
        if (getenv(kept[i]))
            settings_set(arena, &settings, kept[i], getenv(kept[i]));
    Strings lines = settings_words(arena, &settings, "");
    FOR_EACH (line, &lines)
        *line = arena_printf(arena, "Environment=%s\n", quote(arena, *line, false));
    return strings_join(arena, &lines, "");
}

bool command_service(const Cli *cli, Error *error)
{
    Plan plan;
    if (!cli_meet_board(cli, error) || !cli_plan(cli, &plan, error))
        return false;
    const struct passwd *user = getpwuid(getuid());
    const char *unit =
        arena_printf(cli->arena,
                     "# Save as /etc/systemd/system/armbuild.service, then: systemctl enable --now armbuild\n"
                     "[Unit]\n"
                     "Description=A build by armbuild, which carries on after a reboot\n"
                     "Wants=network-online.target\n"
                     "After=network-online.target\n\n"
                     "[Service]\n"
                     "User=%s\n%s"
                     "ExecStart=%s\n"
                     "# armbuild rescues a killed compiler itself, and ends its own jobs.\n"
                     "OOMPolicy=continue\n"
                     "KillMode=mixed\n"
                     "TimeoutStopSec=10min\n"
                     "SuccessExitStatus=%d\n"
                     "Restart=on-abnormal\n\n"
                     "[Install]\n"
                     "WantedBy=multi-user.target\n",
                     user ? user->pw_name : arena_printf(cli->arena, "%u", (unsigned)getuid()),
                     environment_lines(cli->arena, &plan), command_line(cli, &plan), STATUS_STOPPED);
    SCOPED_JSON *object = cJSON_CreateObject();
    json_add_text(object, "unit", unit);
    if (cli->options.json)
        json_print(object);
    else
        fputs(unit, stdout);
    return true;
}
