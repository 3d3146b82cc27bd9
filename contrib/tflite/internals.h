// The headers that the views of TensorFlow Lite need.
#pragma once

#include "tensorflow/lite/arena_planner.h"
#include "tensorflow/lite/core/interpreter.h"
#include "tensorflow/lite/experimental/resource/resource_variable.h"

extern std::unique_ptr<tflite::Interpreter> owner;  // So that commands take a variable of this type too.
