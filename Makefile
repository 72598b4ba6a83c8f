# Builds build/rulec. `make help` lists the other targets.
-include config.mk

VERSION := 0.1.0
BUILD ?= build
OPT ?= -O2
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
RULEC := $(BUILD)/rulec

LIBRARIES := libcjson libxml-2.0 yaml-0.1 libpcre2-8 libutf8proc gmp libzip
# The files of the two that validators/base/library.h loads on first use. With LAZY= they are linked.
soname = $(shell objdump -p "$$(pkg-config --variable=libdir $1 2>/dev/null)/$2.so" 2>/dev/null | sed -n 's/^ *SONAME *//p')
LAZY := $(call soname,libxml-2.0,libxml2) $(call soname,libzip,libzip)
LAZY_FLAGS := $(if $(word 2,$(LAZY)),-DLIBXML_FILE='"$(word 1,$(LAZY))"' -DLIBZIP_FILE='"$(word 2,$(LAZY))"')
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wformat=2 -Wswitch-enum -Wno-format-zero-length $(WERROR)
SYSTEM_HEADERS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
# char is signed on ARM too, so that a byte above 127 compares alike everywhere.
LANGUAGE := -std=c11 -fsigned-char -D_XOPEN_SOURCE=700 -DRULEC_VERSION='"$(VERSION)"' $(LAZY_FLAGS) \
  -I. -Iruntime $(SYSTEM_HEADERS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OPT) $(SANITIZE) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(OPT) $(SANITIZE) $(CFLAGS) $(LDFLAGS) -pthread
LIBS := -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -ldl $(LDLIBS)

SOURCES := $(filter-out compiler/package/%, \
  $(sort $(wildcard validators/*.c validators/*/*.c validators/*/*/*.c compiler/*/*.c runtime/*.c)))
SCANNERS := $(sort $(wildcard validators/*/*.re))
SCANNER_SOURCES := $(SCANNERS:%.re=$(BUILD)/scanners/%.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(SCANNER_SOURCES:.c=.o) $(BUILD)/embedded.o $(BUILD)/languages.o
MAIN := $(BUILD)/compiler/cli/main.o
ARCHIVE := $(BUILD)/librulec.a
CATALOGUES := $(sort $(wildcard validators/base/messages/*.po))
EMBEDDED := $(sort $(wildcard runtime/* data/*/*.* data/*/*/*.* docs/rules.md))

.PHONY: all packages setup generated run help clean FORCE
.SECONDARY: $(SCANNER_SOURCES)
.DELETE_ON_ERROR:
# `make setup test` must finish installing before it compiles, and learn the new flags.
ifneq ($(and $(filter setup,$(MAKECMDGOALS)),$(filter-out setup,$(MAKECMDGOALS))),)
setup:
	.ci/setup build test
	$(MAKE) $(filter-out setup,$(MAKECMDGOALS))
$(filter-out setup,$(MAKECMDGOALS)): setup ; @:
else

all: $(RULEC) ## build build/rulec

setup: ## install the system packages that building and testing need
	.ci/setup build test

packages:
	@.ci/setup --check build

$(RULEC): $(MAIN) $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS)

$(ARCHIVE): $(filter-out $(MAIN),$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

# Rewritten only when its text changes, so that new flags or a removed file cause a rebuild.
define remember
@mkdir -p $(@D); printf '%s\n' '$(subst ','\'',$1)' | cmp -s - $@ || printf '%s\n' '$(subst ','\'',$1)' >$@
endef
$(BUILD)/flags: FORCE | packages
	$(call remember,$(COMPILE) $(LINK))
$(BUILD)/embedded.list: FORCE
	$(call remember,$(EMBEDDED) $(CATALOGUES))

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/%.o: $(BUILD)/%.c $(BUILD)/flags
	@echo "  CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/scanners/%.c: %.re | packages
	@mkdir -p $(@D)
	@re2c -W -Werror --no-generation-date -o $@ $<

$(BUILD)/embedded.c: compiler/cli/embed.sh $(BUILD)/embedded.list $(EMBEDDED)
	@sh $< $(EMBEDDED) >$@

$(BUILD)/languages.c: validators/base/messages/compile.sh $(BUILD)/embedded.list $(CATALOGUES)
	@sh $< $(CATALOGUES) >$@

generated: $(RULEC) ## regenerate generated/ from data/
	$(RULEC) build data -o generated

run: $(RULEC) ## check data/, regenerate generated/ and play a seeded fight
	$(RULEC) check data
	$(RULEC) build data -o generated
	$(CC) -std=c99 $(OPT) -Igenerated -o $(BUILD)/fight tests/examples/wfrp.c generated/*.c
	$(BUILD)/fight

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 18

clean: ## remove everything built
	rm -rf $(BUILD)

include $(wildcard tests/*.mk tests/*/*.mk compiler/*/*.mk)
-include $(OBJECTS:.o=.d)
endif
