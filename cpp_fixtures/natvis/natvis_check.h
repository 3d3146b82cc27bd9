// What natvis expressions are compiled against, besides the real headers. Nothing here is defined or run.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace natvis_check {

extern int index;  // $i

template <int N>
struct Number {
  template <typename T>
  constexpr operator T() const {  // NOLINT(google-explicit-constructor): it is a template argument of any type.
    return static_cast<T>(N);
  }
};

void condition(bool);
template <typename T>
void condition(T) = delete;

template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
void size(T);

template <typename T, std::size_t = sizeof(T)>
void pointer(T*);

void text(const char*);

template <typename T, std::size_t = sizeof(T)>
void value(const T&);

// STAND-INS for Microsoft's string, vector, shared_ptr and optional, which cannot be compiled here. They have the
// member names of <xstring>, <vector>, <memory>, <xmemory> and <optional> in microsoft/STL. `Level` is
// _ITERATOR_DEBUG_LEVEL.
template <int Level>
struct ContainerStandIn {
  void* _Myproxy;
};
template <>
struct ContainerStandIn<0> {};

template <int Level>
struct StringStandIn : ContainerStandIn<Level> {
  union {
    char _Buf[16];
    char* _Ptr;
  } _Bx;
  std::size_t _Mysize;
  std::size_t _Myres;
};

template <int Level, typename T>
struct VectorStandIn : ContainerStandIn<Level> {
  T* _Myfirst;
  T* _Mylast;
  T* _Myend;
};

template <typename Contents>
struct OwnerStandIn {
  struct {
    Contents _Myval2;
  } _Mypair;
};

template <typename T>
struct SharedPointerStandIn {
  T* _Ptr;
};

template <typename T>
struct OptionalStandIn {
  T _Value;
};

template <int Level, typename T>
OptionalStandIn<T>& msvc(const std::optional<T>&);
template <int Level, typename T>
SharedPointerStandIn<T>& msvc(const std::shared_ptr<T>&);
template <int Level>
OwnerStandIn<StringStandIn<Level>>& msvc(const std::string&);
template <int Level, typename T, typename = std::enable_if_t<!std::is_same_v<T, bool>>>
OwnerStandIn<VectorStandIn<Level, T>>& msvc(const std::vector<T>&);

}  // namespace natvis_check
