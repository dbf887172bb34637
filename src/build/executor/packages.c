/* What has to be installed on this machine before the build. */
#include "build/executor/parts.h"

#include "machine/distro/manager.h"
#include "machine/distro/names.h"

#include <unistd.h>

static const char *own_name(Arena *arena, const Facts *facts, const char *package)
{
    return package_on_system(arena, facts->own_system, &facts->package_names, package);
}

static void find_programs(Arena *arena, const Facts *facts, const Unit *unit, Missing *missing)
{
    FOR_EACH (program, &unit->prerequisites.programs)
        if (!program_find(arena, *program))
            strings_add_new(arena, &missing->packages,
                            own_name(arena, facts, package_with_program(facts->own_system, *program)));
}

static void find_python_parts(Arena *arena, const Facts *facts, const Unit *unit, const Settings *tools,
                              Missing *missing)
{
    const char *version = settings_get(tools, "python");
    if (!version)
        return;
    bool uses_pip = settings_get(tools, "python-uses-pip");
    Strings packages = {0};
    if (!settings_get(tools, "python-headers") &&
        strings_contain(&unit->settings.build_packages, PYTHON_HEADERS_PACKAGE))
        PUSH(arena, &packages, PYTHON_HEADERS_PACKAGE);
    if (!settings_get(tools, "ensurepip"))
        PUSH(arena, &packages, PYTHON_VENV_PACKAGE);
    if (uses_pip)
        FOR_EACH (package, &packages)
            *package = package_for_python_version(arena, *package, version);
    FOR_EACH (module, &unit->settings.python_modules) {
        if (settings_get(tools, *module))
            continue;
        if (uses_pip)
            strings_add_new(arena, &missing->modules, module_for_pip(&facts->package_names, *module));
        else
            PUSH(arena, &packages, package_with_module(arena, *module));
    }
    FOR_EACH (package, &packages)
        strings_add_new(arena, &missing->packages, own_name(arena, facts, *package));
}

static void find_packages(Arena *arena, const Facts *facts, const Unit *unit, const Settings *tools,
                          Missing *missing)
{
    /* The system's packages do nothing for a venv. armbuild's own scripts run on the system's Python. */
    bool uses_pip = settings_get(tools, "python-uses-pip");
    Strings wanted = {0};
    FOR_EACH (package, &unit->prerequisites.packages)
        if (!uses_pip || !package_is_for_python(*package) || text_equal(*package, ELF_READER_PACKAGE))
            PUSH(arena, &wanted, own_name(arena, facts, *package));
    Settings installed;
    if (!manager_installed(arena, manager_of(facts->own_system), &wanted, &installed))
        return;
    FOR_EACH (package, &wanted)
        if (!settings_get(&installed, *package))
            strings_add_new(arena, &missing->packages, *package);
}

void missing_find(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools, Missing *missing)
{
    find_programs(arena, plan->facts, unit, missing);
    find_python_parts(arena, plan->facts, unit, tools, missing);
    find_packages(arena, plan->facts, unit, tools, missing);
}

static Strings pip_command(Arena *arena, const Plan *plan, const Missing *missing)
{
    Strings argv = STRINGS(arena, plan->target->python, "-m", "pip", "install");
    strings_extend(arena, &argv, missing->modules);
    return argv;
}

static bool run_installer(Arena *arena, Command command, const Listener *listener, Error *error)
{
    command.output = command.errors = STDERR_FILENO;
    const char *line = shell_join(arena, &command.argv);
    tell_text(listener, EVENT_NOTE, "running %s", line);
    pid_t pid;
    if (!process_start(&command, &pid, error))
        return false;
    if (process_wait(pid) != 0)
        return fail(error, STATUS_UNABLE, "%s failed, as shown above", line);
    return true;
}

static bool install_packages(Arena *arena, const PackageManager *manager, const Strings *packages,
                             const Listener *listener, Error *error)
{
    /* One broken list must not stop the rest. */
    if (manager->refresh)
        run_installer(arena, command_as_root(arena, strings_of(arena, manager->refresh)), listener, error);
    Strings argv = manager->unattended ? strings_of(arena, manager->unattended) : (Strings){0};
    strings_extend(arena, &argv, manager_install_command(arena, manager, packages));
    PUSH(arena, &argv, "-y");
    return run_installer(arena, command_as_root(arena, argv), listener, error);
}

bool missing_install(const Plan *plan, const Missing *missing, const Listener *listener, Error *error)
{
    SCOPED_ARENA(scratch);
    const PackageManager *manager = manager_of(plan->facts->own_system);
    if (missing->packages.count && !install_packages(&scratch, manager, &missing->packages, listener, error))
        return false;
    if (!missing->modules.count)
        return true;
    return run_installer(&scratch, (Command){.argv = pip_command(&scratch, plan, missing)}, listener, error);
}

const char *missing_in_words(Arena *arena, const Plan *plan, const Missing *missing)
{
    Strings lines = STRINGS(arena, "packages are missing; give --install-deps, or install them with");
    Strings system = manager_install_command(arena, manager_of(plan->facts->own_system), &missing->packages);
    Strings pip = pip_command(arena, plan, missing);
    if (missing->packages.count)
        PUSH(arena, &lines,
             arena_printf(arena, "    %s%s", geteuid() ? "sudo " : "", shell_join(arena, &system)));
    if (missing->modules.count)
        PUSH(arena, &lines, arena_printf(arena, "    %s", shell_join(arena, &pip)));
    return strings_join(arena, &lines, "\n");
}
