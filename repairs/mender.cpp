#include "repairs/mender.hpp"

#include <algorithm>

#include "repairs/edited_source.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

class Mender {
 public:
  explicit Mender(const Patient& patient) : patient_(patient), now_(patient.audit(patient.source)) {}

  /// One repair may clear the way for another that failed, so they go round until nothing more is kept. That is also
  /// why a second run changes nothing.
  Mended run() && {
    const std::span<const Tie> ties = registry();
    std::vector<std::vector<checks::Repaired>> refused(ties.size());
    constexpr std::size_t most_rounds = 8;
    for (std::size_t turn = 0, idle = 0; idle < ties.size() && turn < most_rounds * ties.size(); ++turn) {
      const std::size_t at = turn % ties.size();
      refused[at].clear();
      idle = make(ties[at], refused[at]) ? 0 : idle + 1;
    }
    for (const std::vector<checks::Repaired>& each : refused)
      mended_.repairs.insert(mended_.repairs.end(), each.begin(), each.end());
    return std::move(mended_);
  }

 private:
  /// All the findings of a rule share one edit and one audit. Those that fail it are tried a stronger way, or dropped,
  /// until the rest pass together. Returns whether anything was kept.
  bool make(const Tie& tie, std::vector<checks::Repaired>& refused) {
    std::vector<Target> targets;
    for (const checks::Finding& finding : now_.outcome.findings)
      if (tie.is_for(finding, patient_.kind) && patient_.wants(*tie.repair, finding)) targets.push_back({&finding});
    const auto has_failed = [](const Target& target) { return !target.refusal.empty(); };
    while (!targets.empty()) {
      Edit edit = edit_for(*tie.repair, targets);
      const bool was_made = std::ranges::none_of(targets, has_failed);
      if (was_made && prove_and_keep(tie, std::move(edit), targets)) return true;
      for (Target& target : targets) {
        target.stretch.reset();
        if (has_failed(target) && was_made && ++target.attempt < tie.repair->attempts) target.refusal.clear();
        if (has_failed(target)) refused.push_back({*target.finding, tie.repair->done, target.refusal});
      }
      std::erase_if(targets, has_failed);
    }
    return false;
  }

  Edit edit_for(const Repair& repair, std::span<Target> targets) const try {
    const EditedSource source(patient_.source, mended_.files);
    return repair.make({source, patient_.path, patient_.kind, now_.file->views(), patient_.policy, patient_.options},
                       targets);
  } catch (const std::runtime_error& error) {
    for (Target& target : targets) target.refusal = error.what();
    return {};
  }

  bool prove_and_keep(const Tie& tie, Edit edit, std::span<Target> targets) {
    const EditedSource so_far(patient_.source, mended_.files);
    Audited after = patient_.audit(EditedSource(so_far, edit.files));
    refuse_unproven(now_, after, edit.dropped_frames, targets);
    if (std::ranges::any_of(targets, [](const Target& target) { return !target.refusal.empty(); })) return false;
    for (const Target& target : targets) mended_.repairs.push_back({*target.finding, tie.repair->done});
    for (auto& [path, bytes] : edit.files) mended_.files[path] = std::move(bytes);
    now_ = std::move(after);
    return true;
  }

  const Patient& patient_;
  Audited now_;
  Mended mended_;
};

}  // namespace

Mended mend(const Patient& patient) { return Mender(patient).run(); }

}  // namespace animaudit::repairs
