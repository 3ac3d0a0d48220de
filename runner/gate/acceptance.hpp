#pragma once

// Applies waivers and the baseline to a report.

#include <functional>

#include "runner/gate/baseline.hpp"
#include "runner/gate/baseline_file.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Takes the findings that a waiver or the baseline accepts out of a report, and reports what accepts nothing.
class Acceptance {
 public:
  /// Reads the baseline, so that a bad one costs no run. `audited` is null for a diff, which has waivers only.
  /// Throws UserError.
  Acceptance(const Workspace& workspace, const std::vector<std::string>& roots, const Discovery* audited);

  /// The baseline's bytes, which the shards of a run must share.
  const std::string& baseline_text() const { return text_; }
  /// Audits the assets that a partial run left out.
  using OtherAssets = std::function<reports::Report()>;
  /// Also writes the baseline, if that was asked for. `other_assets` may be empty.
  void apply(reports::Report& report, const OtherAssets& other_assets = {});

 private:
  void read_baseline();
  /// Why lines that match nothing in this run may still be needed; empty if they cannot.
  std::string why_partial() const;
  bool covers_project() const;
  bool can_judge(const Waiver& waiver, const reports::Report& report) const;
  void apply_waivers(reports::Report& report, bool is_whole) const;
  void apply_baseline(reports::Report& report, bool is_whole, const OtherAssets& other_assets) const;
  /// With `withheld`, the findings go there instead, for `merge` to decide on.
  void judge(const View& lines, reports::Report& report, std::vector<checks::Finding>* withheld) const;

  const Request& request_;
  const Workspace& workspace_;
  const std::vector<std::string>& roots_;
  const Discovery* audited_;
  std::string path_;  ///< empty without a baseline
  std::string text_;
  BaselineFile baseline_;
};

/// Whether a waiver that has not expired covers a finding of that asset.
bool is_waived(const Workspace& workspace, const std::string& asset, const checks::Finding& finding);

}  // namespace animaudit::runner
