#pragma once

// Tells where an asset lay when the baseline was written.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/gate/baseline_entry.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Places are paths in the project. Each answer is worked out once for all the assets that are alike.
class Renames {
 public:
  using Places = std::vector<std::string>;

  /// `assets` are all that were found, audited or not. All three must outlive this.
  Renames(const Workspace& workspace, const std::vector<FoundFile>& assets, const std::vector<BaselineEntry>& known);

  /// Whether the baseline has lines for a place where there is no file now.
  bool is_lost(const std::string& place) const { return lost_.contains(place); }
  /// Empty if the asset cannot be read.
  const std::string& digest_of(const std::string& place) const;

  /// The places that had this content, and are gone or now hold another known asset.
  const Places& vacated_by_content(const std::string& place) const;
  /// The lost places that had these very findings. Figures that agree to six digits tell an asset that was saved again.
  const Places& lost_with(const std::vector<BaselineEntry>& findings) const;
  /// The asset's position among those that have its content and did not lie there before. Nothing if it is none of
  /// them, or if there are more than `most`, since then some are copies and nothing tells which.
  std::optional<std::size_t> rank_among_newcomers(const std::string& place, std::size_t most) const;

 private:
  const Workspace& workspace_;
  const std::vector<FoundFile>& assets_;
  std::map<std::string, std::vector<const BaselineEntry*>> known_at_;
  std::map<std::string, Places> places_by_digest_;
  std::set<std::string> lost_;
  std::map<double, std::set<std::string>> lost_by_figure_;
  std::map<std::uint64_t, std::vector<const FoundFile*>> assets_by_size_;

  mutable std::map<std::string, std::string> digests_;
  mutable std::map<std::string, Places> vacated_;     ///< by digest
  mutable std::map<std::string, Places> lookalikes_;  ///< by the findings' figures
  mutable std::set<std::uint64_t> sizes_ranked_;
  mutable std::map<std::string, std::map<std::string, std::size_t>> ranks_;  ///< by digest, then by place
};

}  // namespace animaudit::runner
