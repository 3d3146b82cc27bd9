// Turns each way in which a build reaches the compiler into the size of a member.
#pragma once

#if __has_include(<ranked.h>)
#include <ranked.h>
#endif
#if __has_include(<only_system.h>)
#include <only_system.h>
#endif
#if __has_include(<linked.h>)
#include <linked.h>
#endif

// clang-format off
#define EACH_SETTING(X) \
  X(RANKED_FOLDER) X(SYSTEM_FOLDER) X(LINKED_FOLDER) X(FORCED_HEADER) \
  X(DEFINITION) X(AWKWARD_DEFINITION) X(PER_CONFIGURATION) X(PER_LANGUAGE) X(OF_FOLDER) X(OLD_STYLE) \
  X(OPTION) X(AWKWARD_OPTION) X(SHELL_OPTION) X(TARGET_FLAGS) X(GLOBAL_FLAGS) X(CONFIGURATION_FLAGS) \
  X(LINKED_DEFINITION) X(LINKED_OPTION) X(BUILDING_LIBRARY) X(CMAKE_INTDIR) X(NDEBUG) \
  X(SOURCE_DEFINITION) X(SOURCE_OPTION) X(SOURCE_FLAGS) X(UNDEFINED_AGAIN) \
  X(__cplusplus) X(__STRICT_ANSI__) X(__SIZEOF_POINTER__) X(__aarch64__) \
  X(_DEBUG) X(_DLL) X(_WINDLL) X(_MBCS) X(UNICODE)
// clang-format on

constexpr unsigned hash_of(const char* text) {
  unsigned hash = 0;
  for (; *text != 0; ++text) hash = (hash * 31 + static_cast<unsigned char>(*text)) % 9973;
  return hash;
}

/// 1 if the macro is not defined, and otherwise a size that depends on every character of its value.
constexpr unsigned size_for(const char* name, const char* value) {
  return hash_of(name) == hash_of(value) ? 1 : 2 + hash_of(value);
}

#define QUOTED(...) #__VA_ARGS__
#define VALUE_OF(...) QUOTED(__VA_ARGS__)
#define MEMBER_FOR(name) char of##name[size_for(#name, VALUE_OF(name))];
#define SIZE_FOR(name) sizeof(Reported::of##name),

/// The tests find this by its mark in the binary, so that a program for any platform can report without running.
struct Report {
  char mark[12];
  unsigned sizes[64];
};
