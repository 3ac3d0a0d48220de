#include "oracles/project/engine/references.hpp"

namespace animaudit::engine {

void Tally::note(Entry entry, const std::string& target) {
  Entry& kept = entries_.try_emplace({entry.remark.reference, target}, entry).first->second;
  if (entry.verdict > kept.verdict) kept = std::move(entry);
}

void Tally::sound(const Reference& reference, const std::string& target) {
  note({Verdict::sound, {reference}}, target);
}

void Tally::unknown(const Reference& reference, std::string why, const std::string& target) {
  note({Verdict::unknown, {reference, std::move(why)}}, target);
}

void Tally::broken(References::Remark remark, const std::string& target) {
  note({Verdict::broken, std::move(remark)}, target);
}

void Tally::unless_followed(const Reference& reference, std::string why) {
  const auto next = entries_.lower_bound({{reference.path, reference.line}, ""});
  if (next == entries_.end() || next->first.first.path != reference.path || next->first.first.line != reference.line)
    unknown(reference, std::move(why));
}

void Tally::add_to(References& all) const {
  std::set<Reference> checked;
  std::set<Reference> unchecked;
  // Many clips of one file may have the same fault.
  std::set<std::pair<std::string, std::string>> said;
  std::set<Reference> fitting;
  for (const auto& [key, entry] : entries_)
    if (entry.verdict == Verdict::sound) fitting.insert(key.first);
  for (const auto& [key, entry] : entries_) {
    const std::size_t colon = key.second.rfind(':');
    const std::string file = colon == std::string::npos ? "" : key.second.substr(0, colon);
    if (entry.verdict == Verdict::sound && !file.empty() && file != key.first.path)
      all.answered[file].insert(key.first);
    if (entry.verdict != Verdict::unknown) checked.insert(key.first);
    if (entry.verdict == Verdict::unknown && unchecked.insert(key.first).second) all.unchecked.push_back(entry.remark);
    if (entry.verdict == Verdict::broken && said.emplace(key.first.path, entry.remark.text).second)
      all.broken.push_back({key.first, entry.remark.text, entry.remark.is_mild || fitting.contains(key.first),
                            entry.remark.file.empty() ? file : entry.remark.file});
  }
  for (const Reference& reference : checked)
    if (!unchecked.contains(reference)) all.checked.insert(reference);
  for (const auto& [state, remark] : stuck_) all.stuck.push_back(remark);
  all.unplayed.insert(unplayed_.begin(), unplayed_.end());
}

}  // namespace animaudit::engine
