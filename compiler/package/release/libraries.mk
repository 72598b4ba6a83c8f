# Builds the libraries of one release into OUT, as libgmp.a and libothers.a, with their headers in OUT/include. Each
# has only the parts that rulec uses: no network, no encryption, no other compression than deflate.
# Takes TARGET, CC, AR, SOURCES and OUT.
HERE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
HOST_CC ?= cc
INCLUDE := $(OUT)/include
FETCHED := $(SOURCES)/fetched
WINDOWS := $(filter windows-%,$(TARGET))
MACOS := $(filter macos-%,$(TARGET))
COMPILE = $(CC) -c -O2 -w -DNDEBUG -ffunction-sections -fdata-sections -ffile-prefix-map=$(SOURCES)/= -I$(INCLUDE)
ARCHIVE = @rm -f $@; $(AR) qcsD $@ $(filter %.o,$^)

.DELETE_ON_ERROR:
.SECONDARY:
all: $(OUT)/libgmp.a $(OUT)/libothers.a

include $(HERE)/gmp.mk

cjson_FILES := cJSON

utf8proc_FILES := utf8proc
utf8proc_FLAGS := -DUTF8PROC_STATIC

libyaml_FILES := $(addprefix src/,api parser reader scanner)
libyaml_FLAGS := -DYAML_DECLARE_STATIC -DYAML_VERSION_STRING='"0.2.5"' -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 \
  -DYAML_VERSION_PATCH=5

zlib_FILES := adler32 crc32 deflate inffast inflate inftrees trees zutil
# Or it takes macOS for the Mac OS that had no fdopen.
zlib_FLAGS := -Dfdopen=fdopen

pcre2_FILES := $(addprefix src/pcre2_,auto_possess chartables compile config context error extuni find_bracket \
  jit_compile match match_data newline ord2utf pattern_info script_run string_utils study substring tables ucd \
  valid_utf xclass)
# Writable code has rules of its own on macOS, where nothing can be tried.
pcre2_FLAGS := -DHAVE_CONFIG_H -I$(OUT)/pcre2 -DPCRE2_CODE_UNIT_WIDTH=8 -DPCRE2_STATIC -DSUPPORT_UNICODE -DHAVE_MEMMOVE \
  -DHAVE_STDINT_H -DHAVE_INTTYPES_H $(if $(MACOS),,-DSUPPORT_JIT)

libxml2_FILES := HTMLparser HTMLtree SAX2 buf chvalid dict encoding entities error globals hash list parser \
  parserInternals threads tree uri valid xmlIO xmlmemory xmlsave xmlstring xmlwriter
libxml2_PARTS := THREADS TREE OUTPUT PUSH WRITER SAX1 HTML ISO8859X
libxml2_HAS := CTYPE_H ERRNO_H FCNTL_H FLOAT_H INTTYPES_H LIMITS_H MATH_H STAT STDARG_H STDINT_H STDLIB_H STRING_H \
  SYS_STAT_H SYS_TYPES_H TIME TIME_H UNISTD_H RAND SRAND $(if $(WINDOWS),WIN32_THREADS,PTHREAD_H RAND_R)
libxml2_FLAGS := -I$(OUT)/libxml2 -DLIBXML_STATIC -D_REENTRANT -DVA_COPY=va_copy $(libxml2_HAS:%=-DHAVE_%)

libzip_FILES := $(addprefix lib/zip_,algorithm_deflate buffer dirent discard entry error extra_field fclose \
  file_get_offset fopen_index fopen_index_encrypted fread get_encryption_implementation get_name get_num_entries hash \
  io_util memdup name_locate new open pkware progress source_accept_empty source_buffer source_call source_close \
  source_compress source_crc source_error source_free source_function source_get_file_attributes source_layered \
  source_open source_pkware_decode source_pkware_encode source_read source_rollback_write source_seek source_stat \
  source_supports source_tell source_tell_write source_write source_window source_zip_new stat stat_index stat_init string unchange_data utf-8 \
  source_file_common $(if $(WINDOWS),random_win32 $(addprefix source_file_win32,_named _utf8 _utf16) source_file_win32, \
  random_unix source_file_stdio source_file_stdio_named mkstempm))
libzip_HAS := FILENO FSEEKO FTELLO SNPRINTF STDBOOL_H STRCASECMP STRDUP STRINGS_H STRTOLL STRTOULL UNISTD_H
libzip_FLAGS := -I$(OUT)/libzip -I$(SOURCES)/zlib $(libzip_HAS:%=-DHAVE_%) -D_FILE_OFFSET_BITS=64 -DSIZEOF_OFF_T=8 \
  -DSIZEOF_SIZE_T=8 -DWIN32_LEAN_AND_MEAN

$(INCLUDE)/made: $(FETCHED) $(HERE)/libraries.mk
	@mkdir -p $(addprefix $(OUT)/,include/libxml pcre2 libxml2 libzip)
	@cp $(SOURCES)/cjson/cJSON.h $(INCLUDE)
	@cp $(addprefix $(SOURCES)/,utf8proc/utf8proc.h libyaml/include/yaml.h libzip/lib/zip.h) $(INCLUDE)
	@cp $(SOURCES)/pcre2/src/pcre2.h.generic $(INCLUDE)/pcre2.h
	@cp $(SOURCES)/pcre2/src/config.h.generic $(OUT)/pcre2/config.h
	@cp $(SOURCES)/libxml2/include/libxml/*.h $(INCLUDE)/libxml
	@sed -e 's/@VERSION@/2.9.14/; s/@LIBXML_VERSION_NUMBER@/20914/' $(libxml2_PARTS:%=-e 's/@WITH_%@/1/') \
	  -e 's/@WITH_[A-Z0-9_]*@/0/; s/@[A-Z_]*@//' $(SOURCES)/libxml2/include/libxml/xmlversion.h.in \
	  >$(INCLUDE)/libxml/xmlversion.h
	@: >$(OUT)/libxml2/config.h
	@sed -E -e 's/[$$][{]ZIP_(U?)INT([0-9]+)_T[}]/\L\1int\2_t/; s/[$$][{]LIBZIP_TYPES_INCLUDE[}]/#include <inttypes.h>/' \
	  -e 's/[$$][{]ZIP_NULLABLE_DEFINES[}]/#ifndef __clang__\n#define _Nullable\n#define _Nonnull\n#endif/' \
	  -e 's/#cmakedefine/#define/; s/[$$][{][A-Za-z_]*[}]/0/' $(SOURCES)/libzip/cmake-zipconf.h.in >$(INCLUDE)/zipconf.h
	@echo '#include "zipconf.h"' >$(OUT)/libzip/config.h
	@touch $@

LIBRARIES := cjson utf8proc libyaml zlib pcre2 libxml2 libzip
OBJECTS := $(foreach library,$(LIBRARIES),$($(library)_FILES:%=$(OUT)/$(library)/%.o))

$(OBJECTS): $(OUT)/%.o: $(FETCHED) | $(INCLUDE)/made
	@mkdir -p $(@D)
	@$(COMPILE) $($(firstword $(subst /, ,$*))_FLAGS) -x c $(firstword $(wildcard $(SOURCES)/$*.c $(SOURCES)/$*.c.dist)) -o $@

# CMake would write libzip's table of messages. rulec has its own words, so an empty one will do.
$(OUT)/libzip/messages.o: | $(INCLUDE)/made
	@echo 'const int _zip_nerr_str = 0, _zip_err_type[1] = {0};' >$(@:.o=.c)
	@$(COMPILE) $(@:.o=.c) -o $@

$(OUT)/libothers.a: $(OBJECTS) $(OUT)/libzip/messages.o $(HERE)/libraries.mk
	$(ARCHIVE)
