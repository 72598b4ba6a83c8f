# Self-contained programs for other systems, and their archives. docs/builds.md describes the result.
ALL_TARGETS := linux-x86_64 linux-aarch64 windows-x86_64 macos-aarch64 macos-x86_64
TARGETS ?= $(ALL_TARGETS)
RELEASE := $(BUILD)/release
CROSS := $(BUILD)/cross
RELEASING := compiler/package/release
ZIG_VERSION := 0.13.0
ZIG ?= $(CROSS)/zig/bin/zig
# Such as ccache.
LAUNCHER ?=
# For rulec's own files. A test that is short of time can lower it.
CROSS_OPT ?= -O2

# glibc for x86-64, where musl's allocator and string functions would show in the benchmark.
linux-x86_64_CC := x86_64-linux-gnu-gcc
linux-x86_64_AR := x86_64-linux-gnu-ar
linux-x86_64_LINK := -static -Wl,--gc-sections
linux-aarch64_CC := $(ZIG) cc -target aarch64-linux-musl
linux-aarch64_AR := $(ZIG) ar
linux-aarch64_LINK := -static -Wl,--gc-sections
windows-x86_64_CC := x86_64-w64-mingw32-gcc
windows-x86_64_AR := x86_64-w64-mingw32-ar
windows-x86_64_FLAGS := -D__USE_MINGW_ANSI_STDIO=1
windows-x86_64_LINK := -static -Wl,--no-insert-timestamp,--stack,8388608
macos-aarch64_CC := $(ZIG) cc -target aarch64-macos.11.0
macos-aarch64_AR := $(ZIG) ar
macos-x86_64_CC := $(ZIG) cc -target x86_64-macos.11.0
macos-x86_64_AR := $(ZIG) ar
STATIC_LIBRARIES := -DLIBXML_STATIC -DPCRE2_STATIC -DUTF8PROC_STATIC -DYAML_DECLARE_STATIC -DCJSON_HIDE_SYMBOLS

program_for = $(CROSS)/$1/rulec$(if $(filter windows-%,$1),.exe)
tools_for = CC='$(if $(findstring $(ZIG),$($1_CC)),,$(LAUNCHER) )$($1_CC)' AR='$($1_AR)'

.PHONY: release mingw-packages $(ALL_TARGETS:%=program-%) $(ALL_TARGETS:%=archive-%)

release: $(TARGETS:%=archive-%) ## make the archives of build/release; TARGETS=... picks some
	@cd $(RELEASE) && sha256sum rulec-$(VERSION)-* relink-$(VERSION)-* >SHA256SUMS && cat SHA256SUMS

archive-%:
	@echo "There is no target $*; there are $(ALL_TARGETS)" >&2; exit 2

$(ALL_TARGETS:%=archive-%): archive-%: program-% $(INSTALL_SOURCES)
	@ZIG=$(ZIG) sh $(RELEASING)/pack.sh $(VERSION) $* $(CROSS) $(RELEASE) '$(subst $(ZIG),zig,$($*_CC)) $($*_LINK)' \
	  $(call program_for,$*):bin/$(notdir $(call program_for,$*)) $(filter-out %:bin/rulec,$(INSTALLED))

$(CROSS)/sources/fetched: $(RELEASING)/sources.txt $(RELEASING)/fetch.sh
	@.ci/setup release
	sh $(RELEASING)/fetch.sh $(@D)
	@touch $@

$(CROSS)/zig/bin/zig:
	@command -v micromamba >/dev/null || { echo "This needs zig $(ZIG_VERSION): name it with ZIG=, or install micromamba." >&2; exit 1; }
	micromamba create -q -y -p $(abspath $(CROSS))/zig -c conda-forge zig=$(ZIG_VERSION)

# After the sources, so that apt runs once at a time.
mingw-packages: $(CROSS)/sources/fetched
	@.ci/setup mingw

program-windows-x86_64: mingw-packages
program-linux-aarch64 program-macos-aarch64 program-macos-x86_64: | $(filter $(CROSS)/%,$(ZIG))

$(ALL_TARGETS:%=program-%): program-%: $(CROSS)/sources/fetched
	@$(MAKE) -f $(RELEASING)/libraries.mk TARGET=$* $(call tools_for,$*) SOURCES=$(CROSS)/sources OUT=$(CROSS)/$*/libraries
	@rm -f $(call program_for,$*)
	@$(MAKE) $(call program_for,$*) BUILD=$(CROSS)/$* RULEC=$(call program_for,$*) $(call tools_for,$*) OPT=$(CROSS_OPT) LAZY= \
	  SANITIZE= CFLAGS=-g0 CPPFLAGS='$(STATIC_LIBRARIES) $($*_FLAGS)' SYSTEM_HEADERS='-isystem $(CROSS)/$*/libraries/include' \
	  LDFLAGS='-s $($*_LINK)' LIBS='$(CROSS)/$*/libraries/libothers.a $(CROSS)/$*/libraries/libgmp.a -lm'
