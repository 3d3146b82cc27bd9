// What dbgviz reads: the headers that define ONNX Runtime's classes.
#pragma once

#include "core/framework/ort_value.h"
#include "core/framework/stream_execution_context.h"
#include "core/framework/tensor.h"
#include "core/graph/graph_viewer.h"
#include "core/graph/indexed_sub_graph.h"
#include "core/session/inference_session.h"
#include "core/session/onnxruntime_cxx_api.h"
