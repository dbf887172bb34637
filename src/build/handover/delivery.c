/* Installs the results on the board. on_board.sh is the other half, and says where they go. */
#include "build/handover/handover.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "build/handover/parcel.h"
#include "build/product/product.h"
#include "machine/board/board.h"
#include "machine/distro/names.h"

#include <stdio.h>
#include <string.h>

#define TOP "~/armbuild-installed"
/* In an install: what it has of the work directory. */
#define WORK ".armbuild"

enum { MOST_LINES_SHOWN = 15, MOST_NAMES_SHOWN = 5, SAMPLED_FILES = 20 };

typedef struct {
    const Handover *handover;
    Build *build;
    Board board;
    Parcel parcel;
    const char *name;     /* that the board has for the project */
    const char *activate; /* in the words of its login shell */
    bool is_mending;      /* an install that is there already */
} Delivery;

/* These run on the board from their text alone. */
#define VENV_SCRIPT "python/armbuild/venv_damage.py"
#define MEASURE_SCRIPT "python/armbuild/measure_script.py"

static bool read_shared(const Build *build, const char *name, const char **text, Error *error)
{
    *text = file_read(build->arena, path_join(build->arena, build->unit->paths.shared, name), NULL);
    return *text || fail_errno(error, "cannot read %s", name);
}

static bool ask(const Delivery *delivery, Strings words, const char *input, BoardAnswer *answer, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *script;
    Strings arguments = STRINGS(arena, delivery->name, delivery->parcel.version);
    strings_extend(arena, &arguments, words);
    if (!read_shared(build, "on_board.sh", &script, error))
        return false;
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
    const char *state = delivery->is_mending ? "the install there is not mended yet"
                                             : "what was installed there is as it was";
    if (strstr(said, "No space left on device") || strstr(said, "Disk quota exceeded"))
        return fail(error, STATUS_STOPPED,
                    "the disk of %s is full, and %s; make room, then give the same command",
                    delivery->board.name, state);
    const char *advice = "";
    if (strstr(said, "cannot open shared object") || strstr(said, "No matching distribution") ||
        strstr(said, "python3: not found") || strstr(said, "No module named"))
        advice = arena_printf(arena, "\nOn the board, give: sudo %s",
                              packages_install_line(arena, build->unit->target->system,
                                                    &build->run->plan->facts->package_names,
                                                    &delivery->handover->packages));
    return fail(error, STATUS_FAILED, "%s failed on %s, and %s:\n%s%s", what, delivery->board.name, state,
                text_last_lines(arena, said, "    ", MOST_LINES_SHOWN), advice);
}

static bool query(const Delivery *delivery, const char *what, Strings words, const char *input,
                  Strings *lines, Error *error)
{
    BoardAnswer answer;
    if (!ask(delivery, words, input, &answer, error))
        return false;
    *lines = text_split(delivery->build->arena, answer.output, "\n");
    return answer.status == 0 || refuse(delivery, what, &answer, error);
}

static bool order(const Delivery *delivery, const char *what, Strings words, const char *input, Error *error)
{
    return query(delivery, what, words, input, &(Strings){0}, error);
}

static const char *activation(Arena *arena, const char *shell, const char *name)
{
    const char *ending = text_ends(shell, "csh") ? ".csh" : text_ends(shell, "fish") ? ".fish" : "";
    return arena_printf(arena, "%s " TOP "/%s/bin/activate%s", *ending ? "source" : ".", name, ending);
}

/* Asks the board under which name it has this project, or can have it. */
static bool delivery_open(const Handover *handover, Delivery *delivery, Error *error)
{
    Build *build = handover->build;
    Arena *arena = build->arena;
    const Request *request = &build->run->plan->request;
    const Parcel parcel = parcel_of(handover);
    *delivery = (Delivery){.handover = handover,
                           .build = build,
                           .board = board_named(arena, request->state_home, request->board),
                           .parcel = parcel,
                           .name = parcel.name};
    Strings words = STRINGS(arena, "claim", parcel.owner, parcel.second_name), lines;
    if (handover->wheels.count)
        PUSH(arena, &words, "pyvenv.cfg");
    for (size_t i = 0; i < parcel.of_tree.count; i += parcel.of_tree.count / SAMPLED_FILES + 1)
        PUSH(arena, &words, parcel.of_tree.items[i]);
    if (!query(delivery, "finding its place", words, NULL, &lines, error))
        return false;
    if (strings_contain(&lines, parcel.second_name))
        delivery->name = parcel.second_name;
    delivery->activate = activation(arena, lines.count ? lines.items[lines.count - 1] : "", delivery->name);
    return true;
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
        if (product_of(product)->checks_need_compiler) {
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

/* Runs venv_damage.py there. Without wheels there is no venv, and nothing to do. */
static bool ask_venv(const Delivery *delivery, const char *action, Strings *lines, Error *error)
{
    Arena *arena = delivery->build->arena;
    const char *script;
    if (!delivery->handover->wheels.count)
        return true;
    if (!read_shared(delivery->build, VENV_SCRIPT, &script, error))
        return false;
    Strings words = STRINGS(arena, "venv", script, action);
    FOR_EACH (wheel, &delivery->handover->wheels)
        PUSH(arena, &words, path_base(*wheel));
    PUSH(arena, &words, "--");
    FOR_EACH (wheel, &delivery->parcel.dependencies)
        PUSH(arena, &words, path_base(*wheel));
    return query(delivery, "looking at the venv", words, NULL, lines, error);
}

/* Of a tree, and of the archives. */
static bool ask_files(const Delivery *delivery, Strings *damaged, Error *error)
{
    Arena *arena = delivery->build->arena;
    const char *list = path_join(arena, delivery->build->temporary, "to-find");
    if (!*delivery->parcel.contents)
        return true;
    return file_write(list, delivery->parcel.contents, error) &&
           query(delivery, "looking at the install", STRINGS(arena, "files-damage"), list, damaged, error);
}

static Strings files_among(Arena *arena, const Strings *files, const Strings *named)
{
    Map wanted = {0};
    Strings found = {0};
    FOR_EACH (name, named)
        map_put(arena, &wanted, *name, &wanted);
    FOR_EACH (file, files)
        if (map_get(&wanted, *file))
            PUSH(arena, &found, *file);
    return found;
}

static bool install_and_check(const Delivery *delivery, const Strings *of_tree, Error *error)
{
    const Build *build = delivery->build;
    const Unit *first = build->unit;
    const Strings *wheels = &delivery->handover->wheels;
    tell_text(&build->listener, EVENT_NOTE, "copying");
    if (!send(delivery, first->paths.work, &delivery->parcel.of_work, WORK, error))
        return false;
    if (of_tree->count && !send(delivery, first->paths.out, of_tree, ".", error))
        return false;
    if (delivery->is_mending && !ask_venv(delivery, "prune", &(Strings){0}, error))
        return false;
    if (wheels->count)
        tell_text(&build->listener, EVENT_NOTE, "installing into a venv");
    if (wheels->count && !run_there(delivery, "pip install", "install", first, wheels, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "running the checks");
    FOR_EACH (unit, &delivery->handover->units)
        if (!run_checks(delivery, *unit, error))
            return false;
    return ask_venv(delivery, "record", &(Strings){0}, error);
}

static bool install(const Delivery *delivery, const Strings *of_tree, Error *error)
{
    Arena *arena = delivery->build->arena;
    if (!order(delivery, "making room", STRINGS(arena, "begin"), NULL, error))
        return false;
    if (install_and_check(delivery, of_tree, error))
        return true;
    /* Where the link has gone, the next try clears it. */
    if (!board_was_out_of_reach(error))
        order(delivery, "", STRINGS(arena, "clear"), NULL, &(Error){0});
    return false;
}

static void tell_damage(const Delivery *delivery, const Strings *damaged)
{
    Arena *arena = delivery->build->arena;
    Strings shown = {0};
    FOR_EACH (name, damaged)
        if (shown.count < MOST_NAMES_SHOWN)
            PUSH(arena, &shown, text_last_lines(arena, *name, "", 1));
    tell_text(&delivery->build->listener, EVENT_NOTE, "mending the install; gone or changed: %s%s",
              strings_join(arena, &shown, ", "),
              damaged->count > shown.count
                  ? arena_printf(arena, " and %zu more", damaged->count - shown.count)
                  : "");
}

/* One that is there is mended where it lies, so that what the user has added to it stays. */
static bool make_whole(Delivery *delivery, Error *error)
{
    Arena *arena = delivery->build->arena;
    Strings state, damaged = {0}, of_venv = {0};
    if (!query(delivery, "looking at the install", STRINGS(arena, "state"), NULL, &state, error))
        return false;
    if (strings_contain(&state, "absent"))
        return install(delivery, &delivery->parcel.of_tree, error);
    if (!ask_files(delivery, &damaged, error) || !ask_venv(delivery, "list", &of_venv, error))
        return false;
    strings_extend(arena, &damaged, of_venv);
    if (!damaged.count && strings_contain(&state, "checked"))
        return true;
    if (damaged.count)
        tell_damage(delivery, &damaged);
    delivery->is_mending = true;
    Strings of_tree = files_among(arena, &delivery->parcel.of_tree, &damaged);
    return install(delivery, &of_tree, error);
}

bool deliver_to_board(const Handover *handover, Error *error)
{
    const Build *build = handover->build;
    Delivery delivery;
    if (!delivery_open(handover, &delivery, error) || !make_whole(&delivery, error))
        return false;
    if (!order(&delivery, "putting it in place", STRINGS(build->arena, "switch"), NULL, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "it is installed on %s, in " TOP "/%s", delivery.board.name,
              delivery.name);
    if (handover->wheels.count)
        tell_text(&build->listener, EVENT_NOTE, "to use it there: %s", delivery.activate);
    return true;
}

bool check_on_board(const Handover *handover, Error *error)
{
    const Build *build = handover->build;
    Arena *arena = build->arena;
    const char *directory, *measure;
    Delivery delivery;
    Strings everything = STRINGS(arena, ".");
    if (!script_gather(handover, &directory, error) || !read_shared(build, MEASURE_SCRIPT, &measure, error))
        return false;
    if (!delivery_open(handover, &delivery, error) ||
        !send(&delivery, directory, &everything, WORK "/check", error))
        return false;
    BoardAnswer answer;
    const char *script = path_join(arena, WORK "/check", path_base(build->run->plan->request.check));
    if (!ask(&delivery, STRINGS(arena, "run", "python", "-c", measure, script), NULL, &answer, error))
        return false;
    return script_judge(build, arena_printf(arena, "%s%s", answer.errors, answer.output), 0, error);
}
