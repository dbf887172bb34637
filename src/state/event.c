#include "state/event.h"

#include "base/arena.h"

void tell(const Listener *listener, Event event)
{
    listener->receive(listener->context, &event);
}

void tell_text(const Listener *listener, EventKind kind, const char *format, ...)
{
    SCOPED_ARENA(scratch);
    va_list arguments;
    va_start(arguments, format);
    tell(listener, (Event){.kind = kind, .text = arena_vprintf(&scratch, format, arguments)});
    va_end(arguments);
}
