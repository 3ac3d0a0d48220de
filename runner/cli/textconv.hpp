#pragma once

// `animaudit textconv`: prints an asset's contents as lines, for `git diff`.

#include <string>

namespace animaudit::runner {

struct TextconvOptions {
  std::string path;
};

int textconv(const TextconvOptions& options);

}  // namespace animaudit::runner
