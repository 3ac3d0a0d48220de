#pragma once

// The summaries that the rules on apps see.

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "oracles/asset/image_cost.hpp"
#include "oracles/asset/view.hpp"
#include "oracles/formats/lottie/document.hpp"
#include "oracles/formats/rive/bindings.hpp"
#include "oracles/formats/rive/names.hpp"
#include "oracles/formats/rive/nesting.hpp"
#include "oracles/project/project.hpp"

namespace animaudit::checks {

/// A Rive or a Lottie file.
struct FileSummary {
  std::string path;
  std::string sha256;                        ///< empty if it cannot be read
  std::shared_ptr<const rive::Names> names;  ///< null unless it is a Rive file that loads
  std::shared_ptr<const rive::Nesting> nesting;
  std::shared_ptr<const rive::Bindings> bindings;
  std::uint64_t size = 0;
  std::vector<ImageCost> images;
  bool has_contract = false;
  bool is_audited = true;                     ///< so that it has an error of its own if it does not load
  std::vector<lottie::Animation> animations;  ///< of a Lottie file, without their JSON
  lottie::Packing packing = lottie::Packing::none;
  std::string first_json;
  std::string last_json;
  std::string listed_member;
  std::vector<std::string> media_paths;  ///< in the archive
  std::vector<std::string> other_json;   ///< the paths of its themes and state machines

  /// Without its digest.
  static FileSummary of(std::string path, const Views& views);

  /// Of any kind, and in any place.
  bool has_name(std::string_view name) const;
  /// Null if the manifest leads to none.
  const lottie::Animation* listed_animation() const;
  bool loads() const { return names != nullptr || !animations.empty(); }
};

struct Apps {
  struct Package {
    std::string path;
    std::set<std::string> digests;  ///< of its animation files
  };

  std::vector<const project::App*> apps;
  std::vector<const project::App*>
      others;  ///< the projects beside them that are not audited, and may supply what those lack
  std::map<std::string, FileSummary> files;
  std::vector<Package> packages;
};

}  // namespace animaudit::checks
