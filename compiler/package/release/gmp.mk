# GMP, without its configure script, which takes longer than all the rest: every target is 64-bit, little-endian, and
# compiled by gcc or clang. Only the files that rulec reaches are built; the linker names any that this list lacks.
include $(HERE)/gmp-files.mk

GMP := $(SOURCES)/gmp
GMP_MADE := $(OUT)/gmp
GMP_OBJECTS := $(GMP_FILES:%=$(GMP_MADE)/%.o) $(GMP_MADE)/mp_bases.o
GMP_TABLES := $(addprefix $(GMP_MADE)/,fac_table.h fib_table.h mp_bases.h)
GMP_HAS := ALLOCA ATTRIBUTE_CONST ATTRIBUTE_MALLOC ATTRIBUTE_MODE ATTRIBUTE_NORETURN DOUBLE_IEEE_LITTLE_ENDIAN \
  INTMAX_T INTPTR_T INTTYPES_H LIMB_LITTLE_ENDIAN LONG_DOUBLE LONG_LONG MEMSET PTRDIFF_T RAISE STDINT_H STRCHR STRNLEN \
  SYS_TYPES_H UINT_LEAST32_T UNISTD_H VSNPRINTF
GMP_FLAGS := -I$(GMP_MADE) -I$(GMP) -D__GMP_WITHIN_GMP -DWANT_FFT=1 -DWANT_TMP_ALLOCA=1 -DWANT_TMP_REENTRANT=1 \
  $(GMP_HAS:%=-DHAVE_%=1) -DSIZEOF_MP_LIMB_T=8 -DSIZEOF_VOID_P=8 -DSIZEOF_UNSIGNED=4 \
  -DSIZEOF_UNSIGNED_LONG=__SIZEOF_LONG__ -DLSYM_PREFIX='"$(if $(MACOS),L,.L)"'

$(INCLUDE)/gmp.h: $(FETCHED)
	@mkdir -p $(@D)
	@sed -e 's/@GMP_LIMB_BITS@/64/; s/@DEFN_LONG_LONG_LIMB@/$(if $(WINDOWS),#define _LONG_LONG_LIMB 1)/' \
	  -e 's/"@[A-Z]*@"/""/; s/@[A-Za-z_]*@/0/' $(GMP)/gmp-h.in >$@

$(GMP_MADE)/config.h: $(FETCHED)
	@mkdir -p $(@D)
	@: >$@
	@cp $(GMP)/mpn/$(if $(findstring x86_64,$(TARGET)),x86_64,generic)/gmp-mparam.h $(@D)

$(GMP_MADE)/gen-%: $(GMP_MADE)/config.h
	@$(HOST_CC) -w $(GMP)/gen-$*.c -o $@ -lm

$(GMP_MADE)/fac_table.h: $(GMP_MADE)/gen-fac
	@$< 64 0 >$@
$(GMP_MADE)/fib_table.h: $(GMP_MADE)/gen-fib
	@$< header 64 0 >$@
$(GMP_MADE)/mp_bases.h: $(GMP_MADE)/gen-bases
	@$< table 64 0 >$(@:.h=.c)
	@$< header 64 0 >$@

$(GMP_MADE)/mp_bases.o: $(GMP_TABLES) $(INCLUDE)/gmp.h
	@$(COMPILE) $(GMP_FLAGS) $(@:.o=.c) -o $@

$(GMP_MADE)/%.o: $(GMP_TABLES) $(INCLUDE)/gmp.h
	@mkdir -p $(@D)
	@$(COMPILE) $(GMP_FLAGS) -DOPERATION_$(subst popham,popcount,$(notdir $*)) $(GMP)/$*.c -o $@

$(OUT)/libgmp.a: $(GMP_OBJECTS) $(HERE)/gmp-files.mk
	$(ARCHIVE)
