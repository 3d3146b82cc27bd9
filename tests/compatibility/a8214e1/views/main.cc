// One value or more for each view. Names in graphs and memory tables start with a capital, so that tests can find them.
#include <numeric>

#include "../stop.h"
#include "language.h"
#include "roles.h"

int main() {
  lang::Engine engine{6};
  auto* handle = reinterpret_cast<EngineHandle*>(&engine);
  lang::Stack<short, 3> stack{{1, 2, 3}, 2};
  lang::Box<int> int_box{1};
  lang::Box<bool> bool_box{true};
  lang::Box<double> double_box{2.5};
  lang::Versioned versioned{3, {4}};
  lang::Checked healthy{1, 2, {1, 2}}, bad_element{1, 2, {0, 2}}, disordered{2, 1, {}}, too_high{1, 100, {}};
  lang::Either number{1, 255, "never"}, word{2, 0, "word"}, three{3, 0, "never"}, neither{4, 0, "never"};
  lang::Word inside{"(text)", 4}, initial{"initial", -1};
  lang::Tagged tagged{5};
  lang::Hidden hidden{6};
  lang::Log log{{{3, 30}, {1, 10}, {3, 31}, {2, 20}}};
  lang::Children children{17, {8}, {10, 11, 12}};
  lang::Table table{{{0, 0}, {9, 90}, {0, 0}, {4, 40}}};
  lang::Link ring_end{nullptr, 0, 2}, ring_start{&ring_end, 0, 1};
  lang::Circle circle{{&ring_start, 0, 0}};
  ring_end.next = &circle.sentinel;
  lang::Link tail{nullptr, 2, 20}, head{&tail, 1, 10}, spilled{nullptr, 3, 30};
  lang::Buckets buckets{{&head, nullptr}, {&spilled}};
  lang::Branch left{nullptr, nullptr, 1, 10}, right{nullptr, nullptr, 3, 30}, top{&left, &right, 2, 20};
  lang::Tree tree{&top};
  lang::Page front{2, {{1, 10}, {2, 20}}, {}}, back{1, {{4, 40}}, {}}, index{1, {{3, 30}}, {&front, &back}};
  lang::Book book{&index};
  lang::Piece start{7, 0, 0, {}, "..rope "}, end{8, 0, 0, {}, "pieces.."}, knot{11, 2, 2, {&start, &end}, nullptr};
  lang::Rope rope{&knot};
  lang::Square square;
  lang::Formats formats{"caf\xc3\xa9", 255, lang::kColourGreen, {1, 2}, {{1, "a"}, {2, "b"}}, &square};
  lang::Operators operators;
  operators.bits = 5;
  lang::Functions functions{
      {1, 2, 3}, "ab", std::make_unique<lang::Inner>(lang::Inner{10}), 100, {}, {operators.cells, 3}, {true, {1000}}};

  std::vector<int> counting(64);
  std::iota(counting.begin(), counting.end(), 0);
  tensors::Matrix matrix{"weights", 2, 3, {0.5F, -2, 3, __builtin_nanf(""), __builtin_inff(), 0.1F}};
  tensors::Buffer labelled{"labelled", "int16", "Custom", "", 4, counting.data(), 8};
  tensors::Buffer too_short{"short", "int32", "", "", 4, counting.data(), 8};
  tensors::Buffer elsewhere{"elsewhere", "int32", "", "Remote", 4, nullptr, 16};
  tensors::Cases both_numbers{2, 3, {}, {}, {1, 2, 3, 4, 5, 6}, {}};
  tensors::Cases first_container{0, 2, {2, 1}, {9}, {}, {7, 8, 9, 10}};
  tensors::Strided strided{{2, 3}, {1, 10}, 5, counting.data()};
  tensors::Blocked blocked{{2, 3}, {1, 0}, {1, 0}, {2, 1}, {1}, {2}, counting.data()};
  tensors::Described described{{{2, 4}, "Ba2b"}, counting.data()};
  tensors::Reshaped reshaped{&matrix};
  tensors::Entries entries{"int8", {1, 255, 3}};
  tensors::Packed packed{"abcde", {0, 2, 5}};
  tensors::Quoted quoted{"name", 1};
  unsigned char octets[32];
  std::iota(octets, octets + sizeof octets, 0x31);
  struct {
    const char* name;
    int bits;
  } const element_types[] = {
      {"bool", 8},           {"int2", 2},
      {"uint2", 2},          {"int4", 4},
      {"uint4", 4},          {"int8", 8},
      {"uint8", 8},          {"int16", 16},
      {"uint16", 16},        {"int32", 32},
      {"uint32", 32},        {"int64", 64},
      {"uint64", 64},        {"float16", 16},
      {"bfloat16", 16},      {"float32", 32},
      {"float64", 64},       {"complex64", 64},
      {"complex128", 128},   {"float4_e2m1fn", 4},
      {"float6_e2m3fn", 6},  {"float6_e3m2fn", 6},
      {"float8_e4m3fn", 8},  {"float8_e4m3fnuz", 8},
      {"float8_e5m2", 8},    {"float8_e5m2fnuz", 8},
      {"float8_e8m0fnu", 8},
  };
  tensors::Collection every_type;
  for (const auto& [name, bits] : element_types) {
    every_type.buffers.push_back({name, name, "", "", 2, octets, (2 * bits + 7) / 8});
  }

  graphs::Net yes{"Yes", {{"Neg", "", "", {"Scaled"}, {"Negated"}}}, {}, {"Negated"}};
  graphs::Net no{"No", {{"Abs", "", "", {"Scaled"}, {"Absolute"}}}, {}, {"Absolute"}};
  graphs::Net replaced{"Never"};
  graphs::Net function{"Function", {{"Mine", "Own", "Custom", {"Argument"}, {"Answer"}}}, {"Argument"}, {"Answer"}};
  graphs::Net net{
      "Main",
      {{"If", "Choice", "", {"Flag"}, {"Chosen"}, 0, {{"Then", &yes}, {"Else", &replaced}}, {{"Else", &no}}},
       {"Resize", "Imported", "", {"Image", "Factor"}, {"Resized"}, 0, {{"Mode", nullptr}}},
       {"Resize", "Versioned", "", {"Resized", "", "Factor"}, {"Scaled"}, 13}},
      {"Image", "Flag"},
      {"Chosen"},
      {"Factor"},
      {{"Image", "Picture", false, 48}}};
  graphs::Model model{&net, {&function}, {{"Custom", 99}, {"", 10}, {"Other", 99}}};
  graphs::Softmax softmax;
  softmax.inputs = {10};
  softmax.outputs = {13};
  graphs::Fused fused;
  fused.inputs = {10, -1, 11, 12};
  fused.outputs = {13};
  fused.intermediates = {14};
  fused.temporaries = {15};
  fused.replaces = {20};
  graphs::Plan plan{{&softmax, nullptr, &fused},
                    {{10, {"Left_in", "Real", false, 100}},
                     {11, {"Right_in", "Real", false, 200}},
                     {12, {"Weight", "Real", true, 400}},
                     {13, {"Sum", "Real", false, 800}},
                     {14, {"Between", "Real", false, 1600}},
                     {15, {"Scratch", "Real", false, 3200}},
                     {19, {"Never"}}},
                    {22},
                    {10, 11}};
  graphs::Step load{"Load", {}}, blur{"Blur", {&load}};
  graphs::Pipeline pipeline{{&blur, &load}};

  memory::Part first{"First",
                     {{"Image", "Real", 2, 128, 0x1000, false},
                      {"Edges", "Whole", 4, 64, 0x1080, false},
                      {"Scratch", "Real", 1, 24, 0x9000, true}},
                     {{"Never", "Real", 1, 1, 0x2000, false}},
                     {{0, 0, 1}, {1, 1, 2}},
                     {31, 32, 33}};
  memory::Part second{"Second", {}, {{"Spare", "Real", 1, 40, 0x3000, false}}};
  memory::Interpreter interpreter{&first, &second, {{"Variable", "Real", 1, 555, 0x5000, true}}};
  fixture::stop_here();
}
