// Holds a real ONNX model and random ones.
//   onnx MODEL            full runtime: stops with the messages at hand
//   onnx REPORTS SAVED    full runtime: judges (see judge.h)
//   onnx REPORTS          lite runtime: takes the contents from the full one's reports
#include <onnx/onnx-ml.pb.h>

#include <fstream>
#include <string>

#include "exhibits.h"

#ifndef FIXTURE_LITE
#include "judge.h"
#include "random_fill.h"
#endif

int main(int argc, char** argv) {
  fixture::Exhibits exhibits;
  onnx::ModelProto model;
#ifdef FIXTURE_LITE
  const auto contents = fixture::read_reports(argc == 2 ? argv[1] : "");
  fixture::parse_report(contents, "model", model);
#else
  if (argc == 3) return fixture::judge(argv[1], argv[2]);
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  fixture::require(file && model.ParseFromIstream(&file), "read a model");
#endif
  exhibits.add("model", model);

  onnx::ModelProto in_array[3];
  const onnx::ModelProto* random_models[3];
  for (unsigned seed = 0; seed < 3; ++seed) {
    const std::string expression = "random_models[" + std::to_string(seed) + "]";
#ifdef FIXTURE_LITE
    fixture::parse_report(contents, expression, in_array[seed]);
#else
    fixture::RandomFiller(seed).fill(in_array[seed]);
#endif
    random_models[seed] = &in_array[seed];
    exhibits.add(expression, in_array[seed]);
  }

  const fixture::Reporter reporter(exhibits);
  fixture::stop_here();
}
