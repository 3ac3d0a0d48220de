#pragma once

#include <map>
#include <string>
#include <vector>

#include "oracles/app/use.hpp"

// What the readers of an Android module's code and layouts share.
namespace animaudit::android {

using app::Target;
using app::Use;

/// A view of a layout that plays animations and has an id.
struct LayoutView {
  std::string id;
  std::string layout;
  Target shown;  ///< it has no file if the layout gives it none
  bool is_remote = false;
};
using LayoutViews = std::vector<LayoutView>;
using Strings = std::map<std::string, std::string>;

}  // namespace animaudit::android
