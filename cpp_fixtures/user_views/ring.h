// A user's own container, for ring.toml. RING_BEHIND_POINTER selects the layout of an imagined later version.
#pragma once

#include <cstddef>

namespace demo {

template <typename T>
class Ring {
 public:
  std::size_t size() const { return count_; }

#ifdef RING_BEHIND_POINTER
  explicit Ring(std::size_t capacity) : impl_(new Impl{new T[capacity]}), capacity_(capacity) {}
  ~Ring() {
    delete[] impl_->data;
    delete impl_;
  }

  const T& operator[](std::size_t index) const { return impl_->data[index]; }

  void push(const T& value) {
    if (count_ == capacity_) {
      --count_;
      for (std::size_t i = 0; i < count_; ++i) impl_->data[i] = impl_->data[i + 1];
    }
    impl_->data[count_++] = value;
  }
#else
  explicit Ring(std::size_t capacity) : slots_(new T[capacity]), capacity_(capacity) {}
  ~Ring() { delete[] slots_; }

  const T& operator[](std::size_t index) const { return slots_[(head_ + index) % capacity_]; }

  void push(const T& value) {
    slots_[(head_ + count_) % capacity_] = value;
    if (count_ == capacity_) {
      head_ = (head_ + 1) % capacity_;
    } else {
      ++count_;
    }
  }
#endif

  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  void overstate_size() { count_ = capacity_ + 1; }

 private:
#ifdef RING_BEHIND_POINTER
  struct Impl {
    T* data;
  };
  Impl* impl_;
#else
  T* slots_;
  std::size_t head_ = 0;
#endif
  std::size_t count_ = 0;
  std::size_t capacity_;
};

}  // namespace demo
