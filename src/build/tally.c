#include "build/tally.h"

const Fate *tally_find(const Tally *tally, const char *unit)
{
    FOR_EACH (fate, &tally->fates)
        if (text_equal(fate->unit, unit))
            return fate;
    return NULL;
}

void tally_note(Tally *tally, Fate fate)
{
    fate.unit = arena_strdup(tally->arena, fate.unit);
    fate.message = fate.message ? arena_strdup(tally->arena, fate.message) : NULL;
    FOR_EACH (earlier, &tally->fates)
        if (text_equal(earlier->unit, fate.unit)) {
            if (earlier->outcome != PACKAGE_BUILT || fate.outcome != PACKAGE_REUSED)
                *earlier = fate;
            return;
        }
    PUSH(tally->arena, &tally->fates, fate);
}
