// A class whose layout depends on nearly every flag that can move a member.
#pragma once

#ifdef SUBJECT_HOLDS_LIBRARY_TYPES
#include <string>
#include <vector>
#endif

// How protobuf and Abseil ask.
#ifdef __clang__
#if __has_feature(address_sanitizer)
#define SUBJECT_IS_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SUBJECT_IS_SANITIZED
#endif

struct Subject {
  char first;
  void* pointer;
  enum Small { kSmall } small;
  char after_small;
  long number;
#ifdef EXTRA
  int extra[EXTRA];
#endif
#ifdef SUBJECT_IS_SANITIZED
  char red_zone[32];
#endif
#ifdef __SANITIZE_THREAD__
  char race_detector[64];
#endif
#if defined(_DEBUG) && defined(_DLL)
  void* iterator_proxy;
#endif
#if defined(_MSVC_LANG) && _MSVC_LANG >= 201703L
  char since_cpp17[256];
#endif
#if __cplusplus >= 202002L
  char since_cpp20[128];
#endif
#ifdef SUBJECT_HOLDS_LIBRARY_TYPES
  std::vector<int> numbers;
  std::string text;
#endif
  char last;
};
