/* A new venv on the board, beside the one in use. It takes from that what has not changed. */
#include "build/application/application.h"

#include "base/file.h"
#include "base/path.h"
#include "base/units.h"
#include "build/handover/orders.h"

#include <stdlib.h>

#define OWN_PYTHON BOARDS_WORK "/python"
#define SYSTEM_WHEELS "usr/share/python-wheels"

typedef struct {
    const char *name;
    Wheel wheel;
} Part;
typedef LIST(Part) Parts;

Wheel board_pip(const Ensemble *ensemble)
{
    const Build *build = ensemble->handover.build;
    const char *root = build->unit->target->tools.path;
    FOR_EACH (member, &ensemble->members)
        if (text_equal(member->package->name, "pip"))
            return (Wheel){0};
    Strings wheels =
        files_ending_in(build->arena, path_join(build->arena, root ? root : "/", SYSTEM_WHEELS), ".whl");
    FOR_EACH (wheel, &wheels)
        if (text_starts(path_base(*wheel), "pip-"))
            return wheel_at(build->arena, *wheel);
    return (Wheel){0};
}

static Parts parts_of(const Ensemble *ensemble)
{
    Arena *arena = ensemble->handover.build->arena;
    const Wheel pip = board_pip(ensemble);
    Parts parts = {0};
    FOR_EACH (member, &ensemble->members)
        PUSH(arena, &parts, (Part){member->package->name, member->wheel});
    if (pip.path)
        PUSH(arena, &parts, (Part){"pip", pip});
    return parts;
}

/* The shell on this machine has put its own home in place of a ~. */
static const char *place_on_board(const char *venv)
{
    const char *home = getenv("HOME"), *below = home && home[0] && home[1] ? path_below(venv, home) : NULL;
    return below && *below ? below : venv;
}

static bool open_delivery(const Ensemble *ensemble, const Parts *parts, Delivery *delivery, Error *error)
{
    Arena *arena = ensemble->handover.build->arena;
    const Application *application = &ensemble->handover.build->run->plan->request.application;
    Strings digests = {0};
    FOR_EACH (part, parts)
        PUSH(arena, &digests, part->wheel.digest);
    Parcel parcel =
        parcel_named(arena, application->name, STRINGS(arena, "application", application->identity), digests);
    parcel.is_venv = true;
    if (application->venv) {
        const char *place = place_on_board(application->venv);
        parcel.top = path_parent(arena, place);
        parcel.name = parcel.second_name = path_base(place);
    }
    return delivery_open(&ensemble->handover, &parcel, delivery, error);
}

static bool run_own(const Delivery *delivery, const char *what, const char *command, Strings arguments,
                    Strings *lines, Error *error)
{
    Arena *arena = delivery->build->arena;
    Strings words =
        STRINGS(arena, "run", "python", "-B", path_join(arena, OWN_PYTHON, PYTHON_ENTRY), command);
    strings_extend(arena, &words, arguments);
    return delivery_query(delivery, what, words, NULL, lines, error);
}

static bool send_parts(const Delivery *delivery, const Parts *parts, const Strings *said, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    Wheels lacking = {0};
    Strings names = {0};
    int64_t bytes = 0;
    FOR_EACH (part, parts)
        if (strings_contain(said, arena_printf(arena, "lacks %s", part->wheel.digest))) {
            PUSH(arena, &lacking, part->wheel);
            PUSH(arena, &names, part->name);
            bytes += file_size(part->wheel.path);
        }
    if (!lacking.count)
        return true;
    tell_text(&build->listener, EVENT_NOTE, "sending %s (%s)", strings_join(arena, &names, ", "),
              bytes < 1024 * MIB_IN_KIB ? "under 1 MiB" : size_text(bytes / 1024).text);
    return delivery_send_wheels(delivery, &lacking, build->run->plan->facts->resolution.python, error);
}

static bool import_there(Ensemble *ensemble, const Delivery *delivery, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    Strings arguments = STRINGS(arena, ""), lines;
    FOR_EACH (member, &ensemble->members)
        PUSH(arena, &arguments, member_to_try(arena, member, false));
    tell_detail(&build->listener, "importing each package");
    if (!run_own(delivery, "the imports", "try_packages", arguments, &lines, error))
        return false;
    const char *advice = delivery_advice(delivery, strings_join(arena, &lines, "\n"));
    ensemble_take_verdicts(ensemble, &lines, arena_printf(arena, "on %s", delivery->board.name));
    return ensemble_is_whole(ensemble, error) ||
           fail(error, STATUS_FAILED,
                "not every package can be imported on %s, so the venv in use there stays%s",
                delivery->board.name, advice);
}

bool board_fill_venv(Ensemble *ensemble, Error *error)
{
    Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    const Parts parts = parts_of(ensemble);
    Delivery delivery;
    Strings state, lacked, arguments = STRINGS(arena, build->run->plan->facts->resolution.python);
    Strings own = STRINGS(arena, PYTHON_ENTRY, "armbuild/__init__.py", "armbuild/imports.py",
                          "armbuild/laid.py", "armbuild/try_packages.py", "armbuild/wheels.py");
    FOR_EACH (part, &parts)
        PUSH(arena, &arguments, arena_printf(arena, "%s=%s", part->name, part->wheel.digest));
    if (!open_delivery(ensemble, &parts, &delivery, error) ||
        !delivery_query(&delivery, "making a venv", STRINGS(arena, "frame"), NULL, &state, error) ||
        !delivery_send(&delivery, build->unit->paths.python_package, &own, OWN_PYTHON, error) ||
        !run_own(&delivery, "looking at the venv", "laid", arguments, &lacked, error))
        return false;
    if (strings_contain(&state, "checked") && !lacked.count)
        return true;
    delivery.is_mending = strings_contain(&state, "linked");
    return delivery_order(&delivery, "making room", STRINGS(arena, "begin"), NULL, error) &&
           send_parts(&delivery, &parts, &lacked, error) && import_there(ensemble, &delivery, error);
}

bool board_run_script(Ensemble *ensemble, Error *error)
{
    const Parts parts = parts_of(ensemble);
    Delivery delivery;
    if (open_delivery(ensemble, &parts, &delivery, error) && delivery_run_script(&delivery, error))
        return true;
    return error->status == STATUS_FAILED && fail_in(error, "the venv in use on the board stays");
}

bool board_use_venv(Ensemble *ensemble, Error *error)
{
    Arena *arena = ensemble->handover.build->arena;
    const Parts parts = parts_of(ensemble);
    Delivery delivery;
    if (!open_delivery(ensemble, &parts, &delivery, error) ||
        !delivery_order(&delivery, "putting it in place", STRINGS(arena, "switch"), NULL, error))
        return false;
    ensemble->next_steps = arena_printf(arena, "it is installed on %s. To use it there:\n    %s",
                                        delivery.board.name, delivery.activate);
    return true;
}
