// Gathers the clips of a run, for the rules on a dataset.

#include <algorithm>

#include "checks/dataset/dataset.hpp"
#include "checks/dataset/dataset_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/io/json.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

/// Characters share their clips by design, and a trace is no data to learn from.
bool may_be_in_dataset(const FoundFile& found) {
  return found.format != nullptr &&
         (found.format->kind == "bvh" || found.format->kind == "tensor" || found.format->kind == "markers");
}

class DatasetSurvey final : public Survey {
 public:
  DatasetSurvey(const Workspace& workspace, const Discovery& discovery)
      : policy_(workspace.policy()),
        file_count_(static_cast<std::size_t>(
            std::count_if(discovery.files.begin(), discovery.files.end(), may_be_in_dataset))) {
    const auto is_on = [&](const checks::Rule& rule) {
      const checks::RuleSettings settings = policy_.settings_for(rule, {});
      return settings.selected && settings.enabled;
    };
    is_wanted_ = (is_on(checks::dataset_duplicate) || is_on(checks::dataset_outlier)) && file_count_ > 0;
  }

  /// Judging one changed clip takes reading all the others, which is not worth it for notes alone.
  void select(Selection& selection, Notes& /*notes*/) override {
    const auto is_tuned = [](const checks::Layer& layer) {
      return std::any_of(layer.tunings.begin(), layer.tunings.end(),
                         [](const checks::Tuning& tuning) { return tuning.selector.starts_with("dataset"); });
    };
    reads_all_ = selection.concerns_project() && std::any_of(policy_.layers.begin(), policy_.layers.end(), is_tuned);
  }

  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    Json note;
    if (!is_wanted_ || !may_be_in_dataset(found)) return note;
    for (const checks::DatasetClip& clip : checks::dataset_clips(found.path, found.format->kind, file.views()))
      note.push_back(to_json(clip));
    return note;
  }

  Views finish(Notes& notes) override {
    if (!is_wanted_) return {};
    if (!reads_all_)
      return {
          View::missing<checks::Dataset>("only what changed is audited, and the configuration does not name the rule")};
    dataset_.clips.reserve(file_count_);
    notes.for_each(may_be_in_dataset, [&](const Json& note) {
      for (const Json& each : note) {
        const checks::DatasetClip& clip = dataset_.clips.emplace_back(checks::dataset_clip_from(each));
        const checks::OptionValues values =
            policy_.settings_for(checks::dataset_duplicate, policy_.layers_for(clip.path)).values;
        const checks::Setting* split = find_setting(values, checks::dataset_split);
        dataset_.splits.push_back(split != nullptr ? split->text : "");
      }
    });
    return dataset_.clips.size() > 1 ? Views{View::of(dataset_)} : Views{};
  }

  void release() override { dataset_ = checks::Dataset(); }

 private:
  const checks::Policy& policy_;
  std::size_t file_count_;
  bool is_wanted_ = false;
  bool reads_all_ = true;
  checks::Dataset dataset_;
};

}  // namespace

const SurveyKind dataset_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                           const std::vector<std::string>&) -> std::unique_ptr<Survey> {
  return std::make_unique<DatasetSurvey>(workspace, discovery);
}};

}  // namespace animaudit::runner
