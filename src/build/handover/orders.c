#include "build/handover/orders.h"

#include "base/file.h"
#include "base/path.h"
#include "machine/distro/names.h"

#include <stdio.h>
#include <string.h>

/* It runs on the board from its text alone. */
#define MEASURE_SCRIPT "python/armbuild/measure_script.py"

enum { MOST_LINES_SHOWN = 15, SAMPLED_FILES = 20 };

bool delivery_read(const Delivery *delivery, const char *name, const char **text, Error *error)
{
    const Build *build = delivery->build;
    *text = file_read(build->arena, path_join(build->arena, build->unit->paths.shared, name), NULL);
    return *text || fail_errno(error, "cannot read %s", name);
}

static bool ask(const Delivery *delivery, Strings words, const char *input, BoardAnswer *answer, Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *script;
    Strings arguments = STRINGS(arena, delivery->parcel.top, delivery->name, delivery->parcel.version);
    strings_extend(arena, &arguments, words);
    if (!delivery_read(delivery, "on_board.sh", &script, error))
        return false;
    if (board_run(arena, &delivery->board, script, arguments, input, answer, error)) {
        dprintf(build->log, "%s%s", answer->output, answer->errors);
        return true;
    }
    if (error->status != STATUS_STOPPED)
        return false;
    return fail_in(error, "nothing is lost, and the same command goes on from the copy");
}

const char *delivery_advice(const Delivery *delivery, const char *said)
{
    const Build *build = delivery->build;
    if (!strstr(said, "cannot open shared object") && !strstr(said, "No matching distribution") &&
        !strstr(said, "python3: not found") && !strstr(said, "No module named"))
        return "";
    return arena_printf(build->arena, "\nOn the board, give: sudo %s",
                        packages_install_line(build->arena, build->unit->target->system,
                                              &build->run->plan->facts->package_names,
                                              &delivery->handover->packages));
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
    return fail(error, STATUS_FAILED, "%s failed on %s, and %s:\n%s%s", what, delivery->board.name, state,
                text_last_lines(arena, said, "    ", MOST_LINES_SHOWN), delivery_advice(delivery, said));
}

bool delivery_query(const Delivery *delivery, const char *what, Strings words, const char *input,
                    Strings *lines, Error *error)
{
    BoardAnswer answer;
    if (!ask(delivery, words, input, &answer, error))
        return false;
    *lines = text_split(delivery->build->arena, answer.output, "\n");
    return answer.status == 0 || refuse(delivery, what, &answer, error);
}

bool delivery_order(const Delivery *delivery, const char *what, Strings words, const char *input,
                    Error *error)
{
    return delivery_query(delivery, what, words, input, &(Strings){0}, error);
}

static const char *activation(Arena *arena, const char *shell, const char *place)
{
    const char *ending = text_ends(shell, "csh") ? ".csh" : text_ends(shell, "fish") ? ".fish" : "";
    return arena_printf(arena, "%s %s/bin/activate%s", *ending ? "source" : ".", place, ending);
}

bool delivery_open(const Handover *handover, const Parcel *parcel, Delivery *delivery, Error *error)
{
    Build *build = handover->build;
    Arena *arena = build->arena;
    const Request *request = &build->run->plan->request;
    *delivery = (Delivery){.handover = handover,
                           .build = build,
                           .board = board_named(arena, request->state_home, request->board),
                           .parcel = *parcel,
                           .name = parcel->name};
    Strings words = STRINGS(arena, "claim", parcel->owner, parcel->second_name), lines;
    if (parcel->is_venv)
        PUSH(arena, &words, "pyvenv.cfg");
    for (size_t i = 0; i < parcel->of_tree.count; i += parcel->of_tree.count / SAMPLED_FILES + 1)
        PUSH(arena, &words, parcel->of_tree.items[i]);
    if (!delivery_query(delivery, "finding its place", words, NULL, &lines, error))
        return false;
    if (strings_contain(&lines, parcel->second_name))
        delivery->name = parcel->second_name;
    const char *place =
        text_equal(parcel->top, ".") ? delivery->name : path_join(arena, parcel->top, delivery->name);
    delivery->place = arena_printf(arena, "%s%s", *place == '/' ? "" : "~/", shell_quote(arena, place));
    delivery->activate = activation(arena, lines.count ? lines.items[lines.count - 1] : "", delivery->place);
    return true;
}

static bool send_archive(const Delivery *delivery, const char *from, Strings what, Strings words,
                         Error *error)
{
    Build *build = delivery->build;
    const char *archive = path_join(build->arena, build->temporary, "to-send.tar");
    Strings tar = STRINGS(build->arena, "tar", "--create", "--file", archive, "--directory", from);
    strings_extend(build->arena, &tar, what);
    return build_step_on_host(build, "tar", build->temporary, tar, error) &&
           delivery_order(delivery, "the copy", words, archive, error);
}

bool delivery_send(const Delivery *delivery, const char *from, const Strings *names, const char *to,
                   Error *error)
{
    Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *list = path_join(arena, build->temporary, "to-send");
    Buffer listed = {0};
    FOR_EACH (name, names)
        buffer_add(arena, &listed, *name, strlen(*name) + 1);
    if (!file_replace_bytes(list, buffer_text(&listed), listed.length, error))
        return false;
    return send_archive(delivery, from, STRINGS(arena, "--null", "--files-from", list),
                        STRINGS(arena, "receive", to), error);
}

bool delivery_send_wheels(const Delivery *delivery, const Wheels *wheels, const char *python, Error *error)
{
    Build *build = delivery->build;
    Strings what = STRINGS(build->arena, "--use-compress-program=gzip -1", ".");
    if (!wheels_lay(build, wheels, python, "keep", "", error))
        return false;
    FOR_EACH (wheel, wheels)
        if (!send_archive(delivery, laid_path(build, wheel->digest), what, STRINGS(build->arena, "unpack"),
                          error))
            return false;
    return true;
}

bool delivery_run_script(const Delivery *delivery, Error *error)
{
    const Build *build = delivery->build;
    Arena *arena = build->arena;
    const char *directory, *measure;
    Strings everything = STRINGS(arena, ".");
    if (!script_gather(delivery->handover, &directory, error) ||
        !delivery_read(delivery, MEASURE_SCRIPT, &measure, error) ||
        !delivery_send(delivery, directory, &everything, BOARDS_WORK "/check", error))
        return false;
    BoardAnswer answer;
    const char *script = path_join(arena, BOARDS_WORK "/check", path_base(build->run->plan->request.check));
    if (!ask(delivery, STRINGS(arena, "run", "python", "-c", measure, script), NULL, &answer, error))
        return false;
    return script_judge(build, arena_printf(arena, "%s%s", answer.errors, answer.output), 0, error);
}
