#if __has_include(<Eigen/Dense>)

#include <Eigen/Dense>

#include "expected.h"

namespace {

template <typename Dense>
void report(const std::string& name, const std::string& type, const Dense& dense) {
  std::vector<double> values;
  for (Eigen::Index row = 0; row < dense.rows(); ++row) {
    for (Eigen::Index column = 0; column < dense.cols(); ++column) values.push_back(std::real(dense(row, column)));
  }
  fixture::report_tensor(name, type, {dense.rows(), dense.cols()}, values);
}

}  // namespace

int main() {
  using Eigen::Dynamic;
  const Eigen::MatrixXf dynamic = Eigen::MatrixXf::Random(4, 6);
  const Eigen::Matrix<double, 2, 3> fixed = Eigen::Matrix<double, 2, 3>::Random();
  const Eigen::Matrix<int, Dynamic, 3, Eigen::RowMajor> by_rows = Eigen::MatrixXi::Random(2, 3);
  const Eigen::Matrix<float, Dynamic, Dynamic, 0, 5, 5> bounded = Eigen::MatrixXf::Random(2, 3);
  const Eigen::VectorXcd waves = Eigen::VectorXd::Random(3);
  const Eigen::ArrayXXf array = Eigen::ArrayXXf::Random(3, 2);
  const Eigen::MatrixXf empty;
  const Eigen::Matrix<Eigen::half, 2, 3> halves = fixed.cast<Eigen::half>();
  const Eigen::Map<const Eigen::MatrixXf> map(dynamic.data(), 6, 4);
  const Eigen::Map<const Eigen::Matrix<float, 2, 3, Eigen::RowMajor>> fixed_map(dynamic.data());
  const Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>> padded(dynamic.data(), 3, 4,
                                                                          Eigen::OuterStride<>(5));
  const Eigen::Map<const Eigen::MatrixXf, 0, Eigen::InnerStride<2>> sparse(dynamic.data(), 3, 4);
  const Eigen::Map<const Eigen::RowVectorXf, 0, Eigen::InnerStride<>> row(dynamic.data(), 5, Eigen::InnerStride<>(4));
  const Eigen::Quaternionf turn = Eigen::Quaternionf::Identity();
  const Eigen::Map<const Eigen::Quaternionf> no_matrix(turn.coeffs().data());
  report("dynamic", "float32", dynamic);
  report("fixed", "float64", fixed);
  report("by_rows", "int32", by_rows);
  report("bounded", "float32", bounded);
  report("waves", "complex128", waves);
  report("array", "float32", array);
  report("halves", "float16", halves.cast<float>());
  report("empty", "float32", empty);
  report("map", "float32", map);
  report("fixed_map", "float32", fixed_map);
  report("padded", "float32", padded);
  report("sparse", "float32", sparse);
  report("row", "float32", row);
  fixture::stop_here();
}

#endif
