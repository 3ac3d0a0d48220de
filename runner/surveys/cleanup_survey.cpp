// Each fixed.bvh with the raw.bvh beside it.

#include <algorithm>

#include "checks/project.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

constexpr std::string_view raw_name = "raw.bvh";
constexpr std::string_view fixed_name = "fixed.bvh";
constexpr const char* cleanup_contract = "foot-cleanup";

class CleanupSurvey final : public Survey {
 public:
  CleanupSurvey(const Workspace& workspace, const Discovery& discovery)
      : source_(workspace.source()), files_(discovery.files) {}

  void add_pairings(std::vector<Pairing>& pairings) override {
    for (const FoundFile& found : files_) {
      if (!text::equal_ignoring_case(path::file_name(found.path), fixed_name)) continue;
      const bool is_configured = std::any_of(pairings.begin(), pairings.end(), [&](const Pairing& each) {
        return each.new_path == found.path && each.contract == cleanup_contract;
      });
      if (is_configured) continue;
      has_fixed_clips_ = true;
      if (const auto raw = raw_beside(found.path)) {
        pairings.push_back({cleanup_contract, *raw, found.path});
      } else {
        cleaned_.without_raw.push_back(found.path);
      }
    }
  }

  /// A change to either half of a pair brings in both already. This is for a half that was removed.
  void select(Selection& selection, Notes& /*notes*/) override {
    for (const std::string& fixed : cleaned_.without_raw)
      if (selection.changes().touch(path::join(path::parent(fixed), raw_name))) selection.require(fixed);
  }

  Views finish(Notes& /*notes*/) override { return has_fixed_clips_ ? Views{View::of(cleaned_)} : Views{}; }

 private:
  std::optional<std::string> raw_beside(const std::string& fixed) const {
    const std::string folder = path::parent(fixed);
    for (const io::Entry& entry : source_.list(folder))
      if (text::equal_ignoring_case(entry.name, raw_name)) return path::join(folder, entry.name);
    return std::nullopt;
  }

  const io::Source& source_;
  const std::vector<FoundFile>& files_;
  bool has_fixed_clips_ = false;
  checks::CleanedClips cleaned_;
};

}  // namespace

const SurveyKind cleanup_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                           const std::vector<std::string>&) -> std::unique_ptr<Survey> {
  return std::make_unique<CleanupSurvey>(workspace, discovery);
}};

}  // namespace animaudit::runner
