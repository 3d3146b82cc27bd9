#if __has_include(<ATen/core/Tensor.h>)

#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/real.h>

#include "expected.h"

namespace {

void report(const std::string& name, const std::string& type, const at::Tensor& tensor) {
  const at::Tensor wide = at::real(tensor).to(at::kDouble).contiguous();
  fixture::report_tensor(name, type, tensor.sizes().vec(),
                         {wide.data_ptr<double>(), wide.data_ptr<double>() + wide.numel()});
}

}  // namespace

int main() {
  const at::Tensor plain = at::arange(24).to(at::kFloat).reshape({2, 3, 4});
  const at::Tensor turned = plain.permute({2, 0, 1});
  const at::Tensor part = plain.select(0, 1).slice(1, 1, 4, 2);
  const at::Tensor first = plain.select(0, 0);
  const at::Tensor spread = plain.select(2, 0).unsqueeze(2).expand({2, 3, 2});
  const at::Tensor deep = plain.reshape({1, 2, 1, 3, 2, 2}).transpose(1, 3);
  const at::Tensor scalar = plain[1][2][3];
  const at::Tensor halves = plain.to(at::kHalf);
  const at::Tensor brains = plain.to(at::kBFloat16);
  const at::Tensor flags = plain.gt(9);
  const at::Tensor waves = plain.to(at::kComplexFloat);
  const at::TensorBase longs = at::arange(5);
  report("plain", "float32", plain);
  report("turned", "float32", turned);
  report("part", "float32", part);
  report("first", "float32", first);
  report("spread", "float32", spread);
  report("deep", "float32", deep);
  report("scalar", "float32", scalar);
  report("halves", "float16", halves);
  report("brains", "bfloat16", brains);
  report("flags", "bool", flags);
  report("waves", "complex64", waves);
  report("longs", "int64", at::Tensor(longs));
  const at::Tensor undefined;
  const at::Tensor conjugate = waves.conj();
  const at::Tensor sparse = plain.to_sparse();
  const at::Tensor elsewhere = at::empty({2}, at::device(at::kMeta));
  fixture::stop_here();
}

#endif
