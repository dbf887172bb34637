/* Installs the results on the board. on_board.sh is the other half, and says where they go. */
#include "handover/handover.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "board/board.h"
#include "distro/names.h"
#include "product/product.h"
#include "state/digests.h"

#include <stdio.h>
#include <string.h>

#define TOP "~/armbuild-installed"
/* In an install: what it has of the work directory. */
#define WORK ".armbuild"

enum { LONGEST_NAME = 60, VERSION_DIGITS = 12, MOST_LINES_SHOWN = 15 };

typedef struct {
    const Handover *handover;
    Build *build;
    Board board;
    const char *name, *version;
    Strings of_work, of_tree; /* the files that it is made of, relative to the work directory and to --out */
} Delivery;

static const char *name_on_board(const Handover *handover)
{
    Arena *arena = handover->build->arena;
    const Unit *unit = handover->build->unit;
    const char *name =
        unit->source.location && !unit->source.version ? path_base(unit->source.location) : unit->name;
    if (handover->wheels.count) {
        name = path_base(handover->wheels.items[0]);
        name = arena_copy(arena, name, strcspn(name, "-"));
    }
    name += strspn(name, ".-");
    return text_as_file_name(arena, *name ? name : "project", LONGEST_NAME);
}

static void add_folder(Delivery *delivery, const char *folder, Strings *digests)
{
    Arena *arena = delivery->build->arena;
    if (!directory_exists(folder))
        return;
    PUSH(arena, &delivery->of_work, path_below(folder, delivery->build->unit->paths.work));
    Strings files = files_ending_in(arena, folder, "");
    FOR_EACH (file, &files)
        PUSH(arena, digests, arena_strdup(arena, digest_file_if_any(*file).hex));
}

static Delivery delivery_of(const Handover *handover)
{
    Build *build = handover->build;
    Arena *arena = build->arena;
    const Request *request = &build->run->plan->request;
    Delivery delivery = {.handover = handover,
                         .build = build,
                         .board = board_named(arena, request->state_home, request->board),
                         .name = name_on_board(handover)};
    Strings digests = {0};
    add_folder(&delivery, work_path(build, DEPENDENCIES_DIRECTORY), &digests);
    FOR_EACH (unit, &handover->units) {
        add_folder(&delivery, (*unit)->paths.package, &digests);
        add_folder(&delivery, (*unit)->paths.recipe, &(Strings){0});
        add_folder(&delivery, (*unit)->paths.shared, &(Strings){0});
    }
    Settings installed;
    if (unit_product(build->unit, &PRODUCT_TREE) &&
        digests_read(arena, work_path(build, INSTALLED_NAME), &installed)) {
        strings_extend(arena, &digests, settings_words(arena, &installed, ""));
        FOR_EACH (file, &installed)
            if (path_below(file->name, build->unit->paths.out))
                PUSH(arena, &delivery.of_tree, path_below(file->name, build->unit->paths.out));
    }
    delivery.version = arena_copy(arena, digest_strings(digests).hex, VERSION_DIGITS);
    return delivery;
}

static bool ask(const Delivery *delivery, Strings words, const char *input, BoardAnswer *answer, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *script = file_read(arena, path_join(arena, build->unit->paths.shared, "on_board.sh"), NULL);
    Strings arguments = STRINGS(arena, delivery->name, delivery->version);
    strings_extend(arena, &arguments, words);
    if (!script)
        return fail_errno(error, "cannot read on_board.sh");
    if (board_run(arena, &delivery->board, script, arguments, input, answer, error)) {
        dprintf(build->log, "%s%s", answer->output, answer->errors);
        return true;
    }
    if (error->status != STATUS_STOPPED)
        return false;
    return fail_in(error, "nothing is lost, and the same command goes on from the copy");
}

static bool refuse(const Delivery *delivery, const char *what, const BoardAnswer *answer, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *said = arena_printf(arena, "%s%s", answer->output, answer->errors);
    if (strstr(said, "No space left on device") || strstr(said, "Disk quota exceeded"))
        return fail(error, STATUS_STOPPED,
                    "the disk of %s is full, and what was installed there is as it was; make room, then give "
                    "the same command",
                    delivery->board.name);
    const char *advice = "";
    if (strstr(said, "cannot open shared object") || strstr(said, "No matching distribution") ||
        strstr(said, "python3: not found") || strstr(said, "No module named"))
        advice = arena_printf(arena, "\nOn the board, give: sudo %s",
                              packages_install_line(arena, build->unit->target->system,
                                                    &build->run->plan->facts->package_names,
                                                    &delivery->handover->packages));
    return fail(error, STATUS_FAILED, "%s failed on %s, and what was installed there is as it was:\n%s%s",
                what, delivery->board.name, text_last_lines(arena, said, "    ", MOST_LINES_SHOWN), advice);
}

static bool order(const Delivery *delivery, const char *what, Strings words, const char *input, Error *error)
{
    BoardAnswer answer;
    if (!ask(delivery, words, input, &answer, error))
        return false;
    return answer.status == 0 || refuse(delivery, what, &answer, error);
}

static bool send(const Delivery *delivery, const char *from, const Strings *names, const char *to,
                 Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *list = path_join(arena, build->temporary, "to-send");
    const char *archive = path_join(arena, build->temporary, "to-send.tar");
    Buffer listed = {0};
    FOR_EACH (name, names)
        buffer_add(arena, &listed, *name, strlen(*name) + 1);
    if (!file_replace_bytes(list, buffer_text(&listed), listed.length, error))
        return false;
    Strings tar = STRINGS(arena, "tar", "--create", "--file", archive, "--directory", from, "--null",
                          "--files-from", list);
    if (!build_step_on_host(build, "tar", build->temporary, tar, error))
        return false;
    return order(delivery, "the copy", STRINGS(arena, "receive", to), archive, error);
}

static const char *word_on_board(const Delivery *delivery, const Unit *unit, const char *word)
{
    const Layout *paths = &delivery->build->unit->paths;
    if (text_equal(word, unit->paths.python) || text_equal(word, unit->paths.native_python))
        return "python";
    if (path_below(word, paths->work))
        return arena_printf(delivery->build->arena, WORK "/%s", path_below(word, paths->work));
    if (path_below(word, paths->out))
        return arena_printf(delivery->build->arena, "./%s", path_below(word, paths->out));
    return word;
}

static bool run_there(const Delivery *delivery, const char *what, const char *action, const Unit *unit,
                      const Strings *words, Error *error)
{
    Strings there = STRINGS(delivery->build->arena, action);
    FOR_EACH (word, words)
        PUSH(delivery->build->arena, &there, word_on_board(delivery, unit, *word));
    return order(delivery, what, there, NULL, error);
}

static bool run_checks(const Delivery *delivery, const Unit *unit, Error *error)
{
    FOR_EACH (product, &unit->products) {
        if (product->kind == &PRODUCT_ARCHIVE) {
            tell_text(&delivery->build->listener, EVENT_NOTE,
                      "the archive is only copied, since its checks need a compiler");
            continue;
        }
        FOR_EACH (step, &product->verify)
            if (!run_there(delivery, "a check", "run", unit, step, error))
                return false;
    }
    return true;
}

static bool install_and_check(const Delivery *delivery, Error *error)
{
    const Build *build = delivery->build;
    const Unit *project = build->unit;
    const Strings *wheels = &delivery->handover->wheels;
    tell_text(&build->listener, EVENT_NOTE, "copying");
    if (!send(delivery, project->paths.work, &delivery->of_work, WORK, error))
        return false;
    if (delivery->of_tree.count && !send(delivery, project->paths.out, &delivery->of_tree, ".", error))
        return false;
    if (wheels->count)
        tell_text(&build->listener, EVENT_NOTE, "installing into a venv");
    if (wheels->count && !run_there(delivery, "pip install", "install", project, wheels, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "running the checks");
    FOR_EACH (unit, &delivery->handover->units)
        if (!run_checks(delivery, *unit, error))
            return false;
    return true;
}

static bool replace_install(const Delivery *delivery, Error *error)
{
    Arena *arena = delivery->build->arena;
    if (!order(delivery, "making room", STRINGS(arena, "clear"), NULL, error))
        return false;
    if (install_and_check(delivery, error))
        return order(delivery, "putting it in place", STRINGS(arena, "switch"), NULL, error);
    /* Where the link has gone, the next try clears it. */
    if (!board_was_out_of_reach(error))
        order(delivery, "", STRINGS(arena, "clear"), NULL, &(Error){0});
    return false;
}

bool deliver_to_board(const Handover *handover, Error *error)
{
    const Delivery delivery = delivery_of(handover);
    const Build *build = handover->build;
    BoardAnswer answer;
    if (!ask(&delivery, STRINGS(build->arena, "is-current"), NULL, &answer, error))
        return false;
    if (answer.status != 0 && !replace_install(&delivery, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "it is installed on %s, in " TOP "/%s", delivery.board.name,
              delivery.name);
    if (handover->wheels.count)
        tell_text(&build->listener, EVENT_NOTE, "to use it there: . " TOP "/%s/bin/activate", delivery.name);
    return true;
}

bool check_on_board(const Handover *handover, Error *error)
{
    const Delivery delivery = delivery_of(handover);
    const Build *build = handover->build;
    Arena *arena = build->arena;
    const char *directory;
    Strings everything = STRINGS(arena, ".");
    if (!script_gather(build, &directory, error))
        return false;
    if (!send(&delivery, directory, &everything, WORK "/check", error))
        return false;
    BoardAnswer answer;
    const char *script = path_join(arena, WORK "/check", path_base(build->run->plan->request.check));
    const char *measure = WORK "/shared/" MEASURE_SCRIPT;
    if (!ask(&delivery, STRINGS(arena, "run", "python", measure, script), NULL, &answer, error))
        return false;
    return script_judge(build, arena_printf(arena, "%s%s", answer.errors, answer.output), 0, error);
}
