/* Which packages can be used, and why the others cannot. */
#include "build/application/application.h"

#include "base/path.h"

#include <string.h>

#define IMPORT_FEATURE "import-check"

static bool has_result(const Fate *fate)
{
    return fate && (fate->outcome == PACKAGE_BUILT || fate->outcome == PACKAGE_REUSED);
}

/* The unit that has failed itself, among all that this one waits for. */
static const char *culprit_of(const Build *build, const Unit *unit)
{
    Units awaited = unit_awaited(build->arena, unit);
    FOR_EACH (needed, &awaited)
        if (!has_result(tally_find(build->run->tally, (*needed)->name)))
            return culprit_of(build, *needed);
    return unit->name;
}

static PackageRow row_of(const Build *build, const Package *package)
{
    const Unit *unit = plan_find(build->run->plan, package->id);
    const Fate *fate = tally_find(build->run->tally, package->id);
    PackageRow row = {package->name, package->version, PACKAGE_READY, -1, NULL};
    if (!unit) {
        row.outcome = package->way == WAY_INSTALLED ? PACKAGE_INSTALLED : PACKAGE_READY;
    } else if (fate) {
        row.outcome = fate->outcome == PACKAGE_SKIPPED ? PACKAGE_FAILED : fate->outcome;
        row.elapsed_ms = fate->outcome == PACKAGE_REUSED ? -1 : fate->elapsed_ms;
        row.message = fate->message;
    } else {
        row.outcome = PACKAGE_SKIPPED;
        row.message = arena_printf(build->arena, "its build needs %s", culprit_of(build, unit));
    }
    return row;
}

static const Member *member_with(const Ensemble *ensemble, const char *id)
{
    FOR_EACH (member, &ensemble->members)
        if (text_equal(member->package->id, id))
            return member;
    return NULL;
}

static bool hold_back_one(Ensemble *ensemble)
{
    FOR_EACH (member, &ensemble->members)
        FOR_EACH (id, &member->package->needs) {
            const Member *needed = member_with(ensemble, *id);
            if (!member->is_usable || !needed || needed->is_usable)
                continue;
            member->is_usable = false;
            member->row.message =
                arena_printf(ensemble->handover.build->arena, "it is kept, but cannot be tried without %s",
                             needed->package->name);
            return true;
        }
    return false;
}

void ensemble_settle(Ensemble *ensemble)
{
    Handover *handover = &ensemble->handover;
    Build *build = handover->build;
    while (hold_back_one(ensemble))
        continue;
    handover->wheels = handover->packages = (Strings){0};
    strings_merge(build->arena, &handover->packages, build->unit->settings.run_packages);
    strings_merge(build->arena, &handover->packages, build->run->plan->request.packages);
    FOR_EACH (member, &ensemble->members)
        if (member->is_usable && member->wheel.path) {
            PUSH(build->arena, &handover->wheels, member->wheel.path);
            strings_merge(build->arena, &handover->packages,
                          libraries_of_wheel(build->arena, member->wheel.path));
        }
    strings_sort(&handover->packages);
}

Ensemble ensemble_gather(Build *first)
{
    Ensemble ensemble = {.handover.build = first};
    const Resolution *resolution = &first->run->plan->facts->resolution;
    Strings names = {0};
    FOR_EACH (package, &resolution->packages)
        if (package->is_wanted)
            PUSH(first->arena, &names, package->name);
    strings_sort(&names);
    FOR_EACH (name, &names)
        FOR_EACH (package, &resolution->packages) {
            if (!package->is_wanted || !text_equal(package->name, *name))
                continue;
            Member member = {.package = package, .row = row_of(first, package)};
            member.is_usable = member.row.outcome != PACKAGE_FAILED && member.row.outcome != PACKAGE_SKIPPED;
            if (member.is_usable)
                member.wheel = package_wheel(first, package);
            PUSH(first->arena, &ensemble.members, member);
        }
    ensemble_settle(&ensemble);
    return ensemble;
}

Wheels ensemble_wheels(const Ensemble *ensemble)
{
    Wheels wheels = {0};
    FOR_EACH (member, &ensemble->members)
        if (member->is_usable && member->wheel.path)
            PUSH(ensemble->handover.build->arena, &wheels, member->wheel);
    return wheels;
}

Digest member_closure(const Ensemble *ensemble, const Member *member)
{
    SCOPED_ARENA(scratch);
    Strings ids = STRINGS(&scratch, member->package->id), digests = {0};
    for (size_t i = 0; i < ids.count; i++) {
        const Member *each = member_with(ensemble, ids.items[i]);
        if (!each)
            continue;
        PUSH(&scratch, &digests, each->wheel.digest ? each->wheel.digest : each->package->version);
        strings_merge(&scratch, &ids, each->package->needs);
    }
    return digest_strings(digests);
}

const char *member_to_try(Arena *arena, const Member *member, bool is_emulated)
{
    const char *kind = member->package->way != WAY_READY && !text_ends(member->wheel.path, "-any.whl")
                           ? "built"
                       : is_emulated ? "foreign"
                                     : "ready";
    return arena_printf(arena, "%s=%s", kind, member->wheel.digest);
}

static void fail_import(const Build *build, Member *member, const char *words, const char *where)
{
    const char *way = "If that does not matter to you, give --disable " IMPORT_FEATURE;
    const Situation situation = situation_of(build->run->plan, build->unit);
    if (strstr(words, "cannot open shared object") && !build->run->plan->request.board)
        way = arena_printf(build->arena, "%s PACKAGE is the system's package of that library",
                           remedy_library(build->arena, &situation, "PACKAGE"));
    else if (strstr(words, "No module named"))
        way = "If it needs a package that it does not name, add that to the requirements";
    member->is_usable = false;
    member->row.outcome = PACKAGE_FAILED;
    member->row.message = arena_printf(build->arena, "it cannot be imported %s: %s\n%s", where, words, way);
}

void ensemble_take_verdicts(Ensemble *ensemble, const Strings *lines, const char *where)
{
    const Build *build = ensemble->handover.build;
    bool is_strict = strings_contain(&build->unit->features.enabled, IMPORT_FEATURE);
    FOR_EACH (member, &ensemble->members)
        FOR_EACH (line, lines) {
            const char *verdict = member->wheel.digest ? text_after(*line, member->wheel.digest) : NULL;
            if (!verdict || text_starts(verdict, " passed"))
                continue;
            const char *failure = text_after(verdict, " failed "), *doubt = text_after(verdict, " warned ");
            const char *words = text_printable(build->arena,
                                               failure ? failure
                                               : doubt ? doubt
                                                       : verdict,
                                               BUFSIZ);
            if (!doubt && is_strict)
                fail_import(build, member, words, where);
            else
                tell_text(&build->listener, EVENT_WARNING, "not all of %s can be imported %s: %s",
                          member->package->name, where, words);
        }
    ensemble_settle(ensemble);
}

bool ensemble_is_whole(const Ensemble *ensemble, Error *error)
{
    Arena *arena = ensemble->handover.build->arena;
    Strings failed = {0};
    FOR_EACH (member, &ensemble->members)
        if (member->row.outcome == PACKAGE_FAILED || member->row.outcome == PACKAGE_SKIPPED)
            PUSH(arena, &failed, member->package->name);
    return !failed.count ||
           fail(error, STATUS_FAILED,
                "%zu of %zu packages failed: %s. The same command builds only what is missing", failed.count,
                ensemble->members.count, strings_join(arena, &failed, ", "));
}

static void tell_row(const Build *build, const PackageRow *row)
{
    tell(&build->listener, (Event){.kind = EVENT_PACKAGE, .package = row});
}

void ensemble_tell(const Ensemble *ensemble)
{
    const Build *build = ensemble->handover.build;
    for (PackageOutcome outcome = 0; outcome < PACKAGE_COUNT; outcome++)
        FOR_EACH (member, &ensemble->members)
            if (member->row.outcome == outcome)
                tell_row(build, &member->row);
    FOR_EACH (unit, &build->run->plan->units) {
        const Fate *fate = tally_find(build->run->tally, (*unit)->name);
        if (fate && !has_result(fate) && !member_with(ensemble, fate->unit))
            tell_row(build, &(PackageRow){fate->unit, NULL, PACKAGE_FAILED, fate->elapsed_ms, fate->message});
    }
}
