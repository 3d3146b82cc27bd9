// DLPack is only a header, so PyTorch makes the tensors that it can.
#if __has_include(<ATen/DLConvertor.h>)

#include <ATen/DLConvertor.h>

#include "expected.h"

namespace {

DLManagedTensor* exported(const std::string& name, const std::string& type, const at::Tensor& tensor) {
  const at::Tensor wide = tensor.to(at::kDouble).contiguous();
  fixture::report_tensor(name, type, tensor.sizes().vec(),
                         {wide.data_ptr<double>(), wide.data_ptr<double>() + wide.numel()});
  return at::toDLPack(tensor);
}

}  // namespace

int main() {
  const at::Tensor source = at::arange(24).to(at::kFloat).reshape({2, 3, 4});
  const DLManagedTensor* plain = exported("plain", "float32", source);
  const DLTensor turned = exported("turned", "int64", source.to(at::kLong).permute({2, 0, 1}))->dl_tensor;
  const DLTensor brains = exported("brains", "bfloat16", source.to(at::kBFloat16))->dl_tensor;
  const DLTensor bytes = exported("bytes", "uint8", source.to(at::kByte).select(2, 1))->dl_tensor;
  DLTensor shifted = exported("shifted", "float32", source.select(0, 1))->dl_tensor;
  shifted.data = plain->dl_tensor.data;
  shifted.byte_offset = 12 * sizeof(float);
  shifted.strides = nullptr;
  DLTensor lanes = exported("lanes", "float32", source)->dl_tensor;
  lanes.ndim = 2;
  lanes.dtype.lanes = 4;
  lanes.strides = nullptr;
  DLTensor elsewhere = plain->dl_tensor;
  elsewhere.device.device_type = kDLCUDA;
  fixture::stop_here();
}

#endif
