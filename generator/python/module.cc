// dbgviz._native, which python/dbgviz wraps.
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "cli/command_line.h"
#include "driver/check.h"
#include "driver/pipeline.h"
#include "support/error.h"

namespace dbgviz {
namespace {
namespace py = pybind11;
using Paths = std::vector<std::filesystem::path>;

/// Lets Ctrl-C end a run between its steps.
void raise_pending_signal(const std::string& /*step*/) {
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Request make_request(const Paths& inputs, const std::optional<std::filesystem::path>& build, const std::string& objects,
                     const Paths& views, const std::vector<std::string>& flags, const std::filesystem::path& protoc,
                     const Paths& proto_paths, const Paths& descriptor_sets, const std::string& natvis_stl, bool strict,
                     bool is_universal, const std::function<void(const std::string&)>& report) {
  return {{inputs, build, objects, false, flags, protoc.string(), proto_paths, descriptor_sets, is_universal},
          views,
          natvis_stl,
          strict,
          {report, raise_pending_signal}};
}

std::pair<std::size_t, std::size_t> generate_into(const Request& request, const std::filesystem::path& directory) {
  const Generated generated = generate(request);
  replace_files(directory, generated.files);
  return {generated.messages, generated.viewed_types};
}

std::vector<std::string> check(const Request& request, const std::filesystem::path& directory) {
  return stale_parts(directory, generate(request).files);
}

}  // namespace

PYBIND11_MODULE(_native, module) {  // NOLINT: the macro's own code.
  const py::call_guard<py::gil_scoped_release> released;
  py::register_exception<InputError>(module, "InputError");
  py::class_<Request>(module, "Request").def(py::init(&make_request));
  module.def("generate", generate_into, released);
  module.def("check", check, released);
  module.def("inspect", inspect, released);
  module.def("run_command_line", run_command_line, released);
}

}  // namespace dbgviz
