#pragma once

#include <map>
#include <string>
#include <vector>

#include "oracles/app/use.hpp"

// What the readers of an Android module's code and layouts share.
namespace animaudit::android {

using app::Target;
using app::Use;

/// A Rive view of a layout that has an id.
struct RiveView {
  std::string id;
  std::string layout;
  Target shown;  ///< it has no file if the layout gives it none
  bool is_remote = false;
};
using RiveViews = std::vector<RiveView>;
using Strings = std::map<std::string, std::string>;

}  // namespace animaudit::android
