/* libxml2 and libzip, loaded on first use: LIBZIP(zip_fread)(file, ...). Most runs need neither,
   and with ICU and OpenSSL behind them they take longer to load than a small game takes to check.
   Where the Makefile cannot name their files, they are linked like any other library. */
#ifndef BASE_LIBRARY_H
#define BASE_LIBRARY_H

#ifdef LIBXML_FILE
typedef enum Library { LIBRARY_XML, LIBRARY_ZIP } Library;
typedef void LibraryFunction(void);

/* Any thread may call it. On failure, it gives up: see guard.h. */
LibraryFunction *library_function(Library library, const char *name);

#define LIBXML(name) ((__typeof__(&(name)))library_function(LIBRARY_XML, #name))
#define LIBZIP(name) ((__typeof__(&(name)))library_function(LIBRARY_ZIP, #name))
#else
#define LIBXML(name) name
#define LIBZIP(name) name
#endif

#endif
