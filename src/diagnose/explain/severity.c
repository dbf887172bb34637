#include "diagnose/explain/severity.h"

#include "base/text.h"
#include "diagnose/explain/lines.h"

#include <ctype.h>
#include <string.h>

static const char *const ECHOES[] = {
    "subprocess-exited-with-error",
    "metadata-generation-failed",
    "legacy-install-failure",
    "Failed building wheel",
    "Could not build wheels",
    "Failed to build",
    "Command errored out",
    "CalledProcessError",
    "error: command '",
    "ld returned 1 exit",
    "linker command failed",
    "error: could not compile",
    "error: failed to run custom build",
    "did not complete successfully",
    "Process completed with exit code",
    "ninja: build stopped",
    "] Error ",
    "Error compiling objects",
    "non-zero exit status",
};

/* Git's are answers to a setup.py that asks for its version, and does without. pip installs all the same. */
static const char *const HARMLESS[] = {"(ignored)",
                                       "Waiting for unfinished",
                                       "fatal: not a git repository",
                                       "fatal: No names found",
                                       "fatal: no tag exactly matches",
                                       "dependency resolver does not currently"};

static const char *const ERROR_STARTS[] = {
    "CMake Error",
    "error: ",
    "error[",
    "Error: ",
    "ERROR: ",
    "E: ",
    "fatal: ",
    "fatal error: ",
    "Fatal Error: ",
    "terminate called ",
    "##[error]",
    "npm ERR! ",
    "Segmentation fault",
    "Bus error",
    "ninja: build stopped",
};

static const char *const ERROR_MARKS[] = {
    ": error: ",
    ": fatal error: ",
    ": Error: ",
    ": ERROR: ",
    ": internal compiler error: ",
    ": undefined reference to ",
    ": multiple definition of ",
    "ld: cannot ",
    ": *** ",
    "nvcc fatal",
    ": symbol lookup error: ",
    "' panicked at ",
};

bool is_exception(const char *line)
{
    size_t length = 0;
    while (isalnum((unsigned char)line[length]) || line[length] == '.' || line[length] == '_')
        length++;
    if (line[length] != ':')
        return false;
    return memmem(line, length + 1, "Error:", 6) || memmem(line, length + 1, "Exception:", 10);
}

static bool is_error(const char *line)
{
    for (size_t i = 0; i < COUNT(ERROR_STARTS); i++)
        if (text_starts(line, ERROR_STARTS[i]))
            return true;
    if (!strstr(line, ": ")) /* spares the search in most of a log */
        return false;
    return is_exception(line) || holds_any(line, ERROR_MARKS, COUNT(ERROR_MARKS));
}

Severity severity_of(const char *line)
{
    if (!is_error(line))
        return SEVERITY_NONE;
    if (holds_any(line, HARMLESS, COUNT(HARMLESS)))
        return SEVERITY_NONE;
    return holds_any(line, ECHOES, COUNT(ECHOES)) ? SEVERITY_ECHO : SEVERITY_ERROR;
}
