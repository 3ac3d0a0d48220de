#pragma once

// `animaudit convert`: writes motion in another form.

#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct ConvertOptions {
  /// Its paths are the input and the output.
  Request request;
  std::string to;
  std::string animation;
  std::size_t every = 1;
  std::size_t multiple_of = 0;
  std::string repair;
  std::string skeleton;
  bool force = false;
};

/// What `--to` takes.
std::vector<std::string> form_names();

int convert(const ConvertOptions& options);

}  // namespace animaudit::runner
