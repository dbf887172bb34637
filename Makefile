PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all

LIBRARIES = yaml-0.1 libcjson nettle libcurl libgit2 libarchive
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
# No _TIME_BITS: libarchive takes a time_t, so it has to be the system's own.
DEFINES = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
LANGUAGE = -std=c11 -pthread -Isrc $(DEFINES) $(shell $(PKG_CONFIG) --cflags $(LIBRARIES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP
# For ARMv5, Clang leaves atomics to a library.
LIBS = -pthread $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -Wl,--push-state,--as-needed -latomic -Wl,--pop-state

SOURCES = $(filter-out src/govern/job/% src/govern/hook/%,$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/obj/%.o)
ROUTE_SOURCES = src/govern/hook/route.c src/govern/hook/loadable.c
JOB_SOURCES = $(wildcard $(addprefix src/govern/,job/*.c compiler/*.c protocol/*.c)) $(ROUTE_SOURCES) \
	$(addprefix src/base/,arena.c error.c file.c path.c process.c socket.c text.c units.c)
HOOK_OBJECTS = $(patsubst %.c,$(BUILD)/hook/%.o,src/govern/hook/library.c $(ROUTE_SOURCES) src/govern/compiler/names.c)
JOB_OBJECTS = $(JOB_SOURCES:%.c=$(BUILD)/obj/%.o)
BENCH_OBJECTS = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard scripts/bench/*.c))
UNIT_SOURCES = $(filter-out src/cli/main.c,$(SOURCES)) $(wildcard tests/unit/*.c)
CHECKED_OBJECTS = $(SOURCES:%.c=$(BUILD)/checked/%.o)
UNIT_OBJECTS = $(UNIT_SOURCES:%.c=$(BUILD)/checked/%.o)

all: $(BUILD)/armbuild $(BUILD)/armbuild-job $(BUILD)/armbuild-hook.so $(BUILD)/data

$(BUILD)/armbuild: $(OBJECTS)
	$(CC) $(LDFLAGS) -o $@ $^ $(LIBS)

# Static, because it also runs inside private roots, which have another C library.
$(BUILD)/armbuild-job: $(JOB_OBJECTS)
	$(CC) $(LDFLAGS) -static -o $@ $^

# It is loaded with any glibc, so it names no version of one. Before 2.34, dlsym was in libdl.
$(BUILD)/armbuild-hook.so: $(HOOK_OBJECTS)
	$(CC) $(LDFLAGS) -shared -nostdlib -o $@ $^ -Wl,--no-as-needed -l:libdl.so.2 -lgcc

$(BUILD)/hook/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -fno-stack-protector -U_FORTIFY_SOURCE -c -o $@ $<

# How an uninstalled armbuild finds the checkout's profiles and recipes.
$(BUILD)/data $(BUILD)/checked/data:
	@mkdir -p $(@D)
	ln -sfnr . $@

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/checked/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -O1 $(SANITIZE) -c -o $@ $<

unit-programs: $(BUILD)/unit-tests

# The program that the system tests run. ASan cannot be in its launcher, which is static, or in its hook.
CHECKED_HELPERS = $(BUILD)/checked/armbuild-job $(BUILD)/checked/armbuild-hook.so
checked: $(BUILD)/checked/armbuild $(CHECKED_HELPERS) $(BUILD)/checked/data

# As two shared libraries, which is GCC's way, UBSan ignores log_path, and a detached process's report is lost.
STATIC_SANITIZERS = $(if $(findstring clang,$(shell $(CC) --version)),,-static-libasan -static-libubsan)

$(BUILD)/checked/armbuild: $(CHECKED_OBJECTS)
	$(CC) $(LDFLAGS) $(SANITIZE) $(STATIC_SANITIZERS) -o $@ $^ $(LIBS)

$(CHECKED_HELPERS): $(BUILD)/checked/%: $(BUILD)/%
	@mkdir -p $(@D)
	cp $< $@

print-checked-link:
	@echo $(CC) $(SANITIZE) $(STATIC_SANITIZERS)

$(BUILD)/unit-tests: $(UNIT_OBJECTS)
	$(CC) $(LDFLAGS) $(SANITIZE) -o $@ $^ $(LIBS) $(shell $(PKG_CONFIG) --libs check)

$(BUILD)/simulate: $(filter-out $(BUILD)/obj/src/cli/%,$(OBJECTS)) $(BENCH_OBJECTS)
	$(CC) $(LDFLAGS) -o $@ $^ $(LIBS) -lm

$(BUILD)/fuzzer: $(filter-out $(BUILD)/checked/tests/%,$(UNIT_OBJECTS)) $(BUILD)/checked/tests/fuzz/parsers.o
	$(CC) $(LDFLAGS) $(SANITIZE) -fsanitize=fuzzer -o $@ $^ $(LIBS)

TREE = $(DESTDIR)$(PREFIX)
MAN_PAGES = man1/armbuild.1 man5/armbuild-profile.5 man5/armbuild-recipe.5 man5/armbuild-system.5

install: all
	install -D -m 755 $(BUILD)/armbuild "$(TREE)/bin/armbuild"
	install -D -m 755 $(BUILD)/armbuild-job "$(TREE)/libexec/armbuild/armbuild-job"
	install -D -m 644 $(BUILD)/armbuild-hook.so "$(TREE)/libexec/armbuild/armbuild-hook.so"
	find profiles recipes systems src/python -type f ! -name '*.pyc' -exec install -D -m 644 {} "$(TREE)/share/armbuild/{}" \;
	find "$(TREE)/share/armbuild" -name '*.sh' -exec chmod 755 {} +
	for page in $(MAN_PAGES); do install -D -m 644 docs/man/$${page#*/} "$(TREE)/share/man/$$page"; done
	install -D -m 644 scripts/completion.bash "$(TREE)/share/bash-completion/completions/armbuild"

uninstall:
	rm -rf "$(TREE)/share/armbuild" "$(TREE)/libexec/armbuild"
	rm -f "$(TREE)/bin/armbuild" "$(TREE)/share/bash-completion/completions/armbuild"
	for page in $(MAN_PAGES); do rm -f "$(TREE)/share/man/$$page"; done

print-language-flags:
	@echo $(LANGUAGE)

clean:
	rm -rf $(BUILD)

.PHONY: all unit-programs checked print-checked-link install uninstall print-language-flags clean

-include $(OBJECTS:.o=.d) $(JOB_OBJECTS:.o=.d) $(HOOK_OBJECTS:.o=.d) $(sort $(UNIT_OBJECTS:.o=.d) $(CHECKED_OBJECTS:.o=.d)) $(BENCH_OBJECTS:.o=.d)
