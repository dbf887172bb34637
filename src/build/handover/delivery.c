/* Installs the results on the board. on_board.sh is the other half, and says where they go. */
#include "build/handover/orders.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/product/product.h"

#include <string.h>

/* It runs on the board from its text alone. */
#define VENV_SCRIPT "python/armbuild/venv_damage.py"

enum { MOST_NAMES_SHOWN = 5 };

static const char *word_on_board(const Delivery *delivery, const Unit *unit, const char *word)
{
    const Layout *paths = &delivery->build->unit->paths;
    if (text_equal(word, unit->paths.python) || text_equal(word, unit->paths.native_python))
        return "python";
    if (path_below(word, paths->work))
        return arena_printf(delivery->build->arena, BOARDS_WORK "/%s", path_below(word, paths->work));
    if (path_below(word, paths->out))
        return arena_printf(delivery->build->arena, "./%s", path_below(word, paths->out));
    return word;
}

static bool run_check(const Delivery *delivery, const Unit *unit, const Strings *words, Error *error)
{
    Strings there = STRINGS(delivery->build->arena, "run");
    FOR_EACH (word, words)
        PUSH(delivery->build->arena, &there, word_on_board(delivery, unit, *word));
    return delivery_order(delivery, "a check", there, NULL, error);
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
            if (!run_check(delivery, unit, step, error))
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
    if (!delivery_read(delivery, VENV_SCRIPT, &script, error))
        return false;
    Strings words = STRINGS(arena, "venv", script, action);
    FOR_EACH (wheel, &delivery->handover->wheels)
        PUSH(arena, &words, path_base(*wheel));
    PUSH(arena, &words, "--");
    FOR_EACH (wheel, &delivery->parcel.dependencies)
        PUSH(arena, &words, path_base(*wheel));
    return delivery_query(delivery, "looking at the venv", words, NULL, lines, error);
}

/* Of a tree, and of the archives. */
static bool ask_files(const Delivery *delivery, Strings *damaged, Error *error)
{
    Arena *arena = delivery->build->arena;
    const char *list = path_join(arena, delivery->build->temporary, "to-find");
    if (!*delivery->parcel.contents)
        return true;
    return file_write(list, delivery->parcel.contents, error) &&
           delivery_query(delivery, "looking at the install", STRINGS(arena, "files-damage"), list, damaged,
                          error);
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

/* The results and pip are laid out here, with their bytecode: a small board would take minutes for either. */
static bool fill_venv(const Delivery *delivery, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    Strings said, order = STRINGS(arena, "install");
    Wheels wheels = {0};
    tell_detail(&build->listener, "installing into a venv");
    if (!delivery_query(delivery, "making a venv", STRINGS(arena, "frame"), NULL, &said, error))
        return false;
    FOR_EACH (wheel, &delivery->handover->wheels) {
        PUSH(arena, &wheels, wheel_at(arena, *wheel));
        PUSH(arena, &order, arena_copy(arena, path_base(*wheel), strcspn(path_base(*wheel), "-")));
    }
    FOR_EACH (wheel, &delivery->parcel.dependencies)
        if (text_starts(path_base(*wheel), "pip-") && strings_contain(&said, "no pip"))
            PUSH(arena, &wheels, wheel_at(arena, *wheel));
    const char *python = said.count ? said.items[said.count - 1] : "";
    bool is_sent = delivery_send_wheels(delivery, &wheels, python, error);
    tree_remove(laid_path(build, ""), &(Error){0});
    return is_sent && delivery_order(delivery, "pip install", order, NULL, error);
}

static bool install_and_check(const Delivery *delivery, const Strings *of_tree, Error *error)
{
    const Build *build = delivery->build;
    const Unit *first = build->unit;
    tell_detail(&build->listener, "copying");
    if (!delivery_send(delivery, first->paths.work, &delivery->parcel.of_work, BOARDS_WORK, error))
        return false;
    if (of_tree->count && !delivery_send(delivery, first->paths.out, of_tree, ".", error))
        return false;
    if (delivery->is_mending && !ask_venv(delivery, "prune", &(Strings){0}, error))
        return false;
    if (delivery->handover->wheels.count && !fill_venv(delivery, error))
        return false;
    tell_detail(&build->listener, "running the checks");
    FOR_EACH (unit, &delivery->handover->units)
        if (!run_checks(delivery, *unit, error))
            return false;
    return ask_venv(delivery, "record", &(Strings){0}, error);
}

static bool install(const Delivery *delivery, const Strings *of_tree, Error *error)
{
    Arena *arena = delivery->build->arena;
    if (!delivery_order(delivery, "making room", STRINGS(arena, "begin"), NULL, error))
        return false;
    if (install_and_check(delivery, of_tree, error))
        return true;
    /* Where the link has gone, the next try clears it. */
    if (!board_was_out_of_reach(error))
        delivery_order(delivery, "", STRINGS(arena, "clear"), NULL, &(Error){0});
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
    if (!delivery_query(delivery, "looking at the install", STRINGS(arena, "state"), NULL, &state, error))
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
    const Parcel parcel = parcel_of(handover);
    Delivery delivery;
    if (!delivery_open(handover, &parcel, &delivery, error) || !make_whole(&delivery, error))
        return false;
    if (!delivery_order(&delivery, "putting it in place", STRINGS(build->arena, "switch"), NULL, error))
        return false;
    const char *use = arena_printf(build->arena, ". To use it there:\n    %s", delivery.activate);
    tell_next_step(&build->listener,
                   arena_printf(build->arena, "it is installed on %s, in %s%s", delivery.board.name,
                                delivery.place, handover->wheels.count ? use : ""));
    return true;
}

bool check_on_board(const Handover *handover, Error *error)
{
    const Parcel parcel = parcel_of(handover);
    Delivery delivery;
    return delivery_open(handover, &parcel, &delivery, error) && delivery_run_script(&delivery, error);
}
