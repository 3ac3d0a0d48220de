// The clips of each blend group, which may lie in many files.

#include "checks/clip/sync.hpp"
#include "oracles/io/json.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

class BlendSurvey final : public Survey {
 public:
  explicit BlendSurvey(const Workspace& workspace) : policy_(workspace.policy()) {}

  /// A clip is judged against the first of its blend group, so one member brings in the others.
  void select(Selection& selection, Notes& notes) override {
    if (!selection.concerns_project()) return;
    const std::vector<Member> members = members_in(notes);
    std::set<std::string> groups;
    for (const Member& member : members)
      if (selection.has_removals() || selection.is_required(member.path)) groups.insert(member.group);
    for (const Member& member : members)
      if (groups.contains(member.group)) selection.require(member.path);
  }

  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    Json note;
    for (const Member& member : checks::blend_members(policy_, found.path, file.views()))
      note.push_back({{"group", member.group},
                      {"path", member.path},
                      {"clip", member.clip},
                      {"seconds", member.seconds},
                      {"phase", member.phase ? Json(*member.phase) : Json()},
                      {"max_length", member.max_length},
                      {"max_phase", member.max_phase},
                      {"why_unplayable", member.why_unplayable}});
    return note;
  }

  Views finish(Notes& notes) override {
    groups_.members = members_in(notes);
    return groups_.members.empty() ? Views{} : Views{View::of(groups_)};
  }

 private:
  using Member = checks::BlendGroups::Member;

  std::vector<Member> members_in(Notes& notes) const {
    const auto may_blend = [&](const FoundFile& found) {
      return checks::may_blend(policy_, found.path, found.format->names_its_clips);
    };
    std::vector<Member> members;
    notes.for_each(may_blend, [&](const Json& note) {
      for (const Json& member : note) {
        const Json& phase = member.at("phase");
        members.push_back({member.at("group"), member.at("path"), member.at("clip"), member.at("seconds"),
                           phase.is_null() ? std::nullopt : std::optional(phase.get<double>()), member.at("max_length"),
                           member.at("max_phase"), member.at("why_unplayable")});
      }
    });
    return members;
  }

  const checks::Policy& policy_;
  checks::BlendGroups groups_;
};

}  // namespace

const SurveyKind blend_survey{.make = [](const Workspace& workspace, const Discovery&,
                                         const std::vector<std::string>&) -> std::unique_ptr<Survey> {
  return std::make_unique<BlendSurvey>(workspace);
}};

}  // namespace animaudit::runner
