// Marks a function whose loops are compiled for each width of vector, the widest that the processor
// has being chosen at start-up. Each lane does the same arithmetic, so results do not differ.
#pragma once

// Sanitizers cannot start before the choice is made.
#if defined(__x86_64__) && defined(__gnu_linux__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define BQWORTH_VECTORISED \
  [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
// Before a loop: no round reads what another writes.
#define BQWORTH_INDEPENDENT _Pragma("GCC ivdep")
#else
#define BQWORTH_VECTORISED
#define BQWORTH_INDEPENDENT
#endif
