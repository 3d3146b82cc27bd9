// STACK_DEPTH shows which compiler flags were used.
#pragma once

#ifndef STACK_DEPTH
#define STACK_DEPTH 2
#endif

struct Counted {
  int used;
};

struct Stack : Counted {
  int slots[STACK_DEPTH];
  unsigned spare : 2;
  unsigned sealed : 3;
#if STACK_DEPTH > 2
  bool is_deep;
#endif
};

struct Opaque;
