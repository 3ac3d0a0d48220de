#pragma once

// `animaudit render`: draws frames of a Rive or Lottie file.

#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct RenderOptions {
  Request request;
  std::string out;
  std::vector<double> frames;
  std::string artboard;
  std::string animation;
  std::string machine;
  std::vector<std::string> inputs;
  std::size_t size = 256;
  bool force = false;
};

int render(const RenderOptions& options);

}  // namespace animaudit::runner
