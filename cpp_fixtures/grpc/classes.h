// Every class of gRPC that has a view, and Abseil's statuses.
#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>

struct Outcome {
  absl::StatusOr<int> count;
};
