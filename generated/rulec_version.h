/* The runtime's version, which generated code compares with the one it was written for. */
#ifndef RULEC_VERSION_H
#define RULEC_VERSION_H

#define RULEC_RUNTIME_VERSION 1

#endif
