#if __has_include(<opencv2/core.hpp>)

#include <opencv2/core.hpp>

#include "expected.h"

namespace {

void report(const std::string& name, const std::string& type, const cv::Mat& mat) {
  std::vector<std::int64_t> shape(mat.size.p, mat.size.p + mat.dims);
  if (mat.channels() > 1 || mat.empty()) shape.push_back(mat.empty() ? 0 : mat.channels());
  cv::Mat wide;
  mat.convertTo(wide, CV_64F);
  fixture::report_tensor(name, type, shape,
                         {wide.ptr<double>(), wide.ptr<double>() + (wide.total() * wide.channels())});
}

cv::Mat random(const std::vector<int>& shape, int type) {
  cv::Mat wide(shape, CV_32FC(CV_MAT_CN(type)));
  cv::randu(wide, cv::Scalar::all(0), cv::Scalar::all(100));
  cv::Mat mat;
  wide.convertTo(mat, type);
  return mat;
}

}  // namespace

int main() {
  const cv::Mat image = random({4, 6}, CV_8UC3);
  const cv::Mat floats = random({5, 7}, CV_32F);
  const cv::Mat region = floats(cv::Rect(1, 2, 3, 2));
  const cv::Mat image_region = image(cv::Rect(2, 1, 2, 3));
  const cv::Mat diagonal = floats.diag();
  const cv::Mat blob = random({1, 3, 2, 4}, CV_16F);
  const cv::Mat shorts = random({2, 3}, CV_16SC2)(cv::Rect(1, 0, 2, 2));
  const cv::Mat_<double> typed = random({3, 3}, CV_64F)(cv::Rect(0, 0, 2, 2));
  const cv::Mat empty;
  report("image", "uint8", image);
  report("floats", "float32", floats);
  report("region", "float32", region);
  report("image_region", "uint8", image_region);
  report("diagonal", "float32", diagonal);
  report("blob", "float16", blob);
  report("shorts", "int16", shorts);
  report("typed", "float64", typed);
  report("empty", "uint8", empty);
  fixture::stop_here();
}

#endif
