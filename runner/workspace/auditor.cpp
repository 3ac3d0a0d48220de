#include "runner/workspace/auditor.hpp"

#include <fmt/core.h>

#include "oracles/io/digest.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::runner {

std::unique_ptr<LoadedFile> Auditor::load(const FoundFile& found, bool only_to_compare) const {
  return read(source(), found, only_to_compare);
}

std::unique_ptr<LoadedFile> Auditor::load_to_show(const FoundFile& found) const {
  if (found.failure) return std::make_unique<LoadedFile>(*found.failure);
  LoadOptions options = workspace_.load_options(found.path);
  options.is_compared = options.is_shown = true;
  return std::make_unique<LoadedFile>(source(), found.path, *found.format, options);
}

const LoadedFile& Auditor::load_once(const FoundFile& found, Kept& kept) const {
  if (!kept.file) {
    const io::RecordingSource own(workspace_.source());
    kept = {read(own, found, false), own.observed()};
    kept.observed[found.path].content = true;
    keep_unread(own);
  }
  recorder_->note(kept.observed);
  return *kept.file;
}

std::unique_ptr<LoadedFile> Auditor::read(const io::Source& from, const FoundFile& found, bool only_to_compare) const {
  if (found.failure) return std::make_unique<LoadedFile>(*found.failure);
  LoadOptions options = workspace_.load_options(found.path);
  options.only_to_compare = only_to_compare;
  options.is_compared = only_to_compare || workspace_.config().golden_folder || !workspace_.config().pairs.empty();
  return std::make_unique<LoadedFile>(from, found.path, *found.format, options);
}

/// A scene that is only too large is named by the survey of its game.
void Auditor::keep_unread(const io::RecordingSource& source) const {
  for (const auto& [path, why] : source.unread().why)
    if (why.fault == io::Fault::unreadable) unread_.why.emplace(path, why);
}

reports::Entry Auditor::make_entry(const FoundFile& found, const std::function<void(reports::Entry&)>& work) {
  recorder_.emplace(workspace_.source());
  reports::Entry entry{.path = found.path, .kind = std::string(found.format != nullptr ? found.format->kind : "")};
  const auto give_up = [&](const io::ReadError& error) {
    entry.outcome = engine_.explain_damage(found.path, LoadedFile(error).views());
  };
  try {
    work(entry);
  } catch (const UserError&) {
    throw;
  } catch (const io::ReadError& error) {
    give_up(error);
  } catch (const std::bad_alloc&) {
    give_up({io::Fault::limit, "needs more memory than there is"});
  } catch (const std::exception& error) {
    give_up(
        {io::Fault::unreadable, fmt::format("could not be audited, through a fault in animaudit: {}", error.what())});
  }
  for (const Metric& metric : std::exchange(entry.outcome.metrics, {})) entry.metrics.add(metric);
  for (const checks::Finding& finding : entry.outcome.findings) entry.is_unchecked |= finding.leaves_unchecked;
  entry.outcome.passed.intern(passed_pool_);
  entry.outcome.skipped.intern(skipped_pool_);
  entry.outcome.findings.shrink_to_fit();
  entry.metrics.intern(labels_pool_);
  keep_unread(*recorder_);
  entry.dependencies = recorder_->paths();
  std::erase_if(entry.dependencies, [&](const std::string& path) { return path::is_within(path, entry.path); });
  return entry;
}

void Auditor::describe(const LoadedFile& file, reports::Entry& entry) const {
  if (const auto* metrics = find_view<Metrics>(file.views()))
    for (const Metric& metric : *metrics) entry.metrics.add(metric);
  entry.is_unchecked = file.is_foreign() || find_view<Undecoded>(file.views()) != nullptr;
  if (workspace_.policy().profile == checks::Profile::release && file.asset() != nullptr)
    entry.sha256 = io::sha256_of(source(), entry.path);
}

Views Auditor::views_of(const std::string& path) {
  Kept& kept = references_[path];
  const bool is_due = !kept.file && workspace_.source().stat(path).type != io::EntryType::missing;
  return load_once(is_due ? identify(workspace_, path)
                          : FoundFile{.path = path, .failure = io::ReadError(io::Fault::unreadable, "does not exist")},
                   kept)
      .views();
}

std::any Auditor::recall(const std::string& key, const std::function<std::any(const io::Source&)>& find) {
  auto known = recalled_.find(key);
  if (known == recalled_.end()) {
    const io::RecordingSource own(listings_);
    std::any found = find(own);
    known = recalled_.try_emplace(key, std::move(found), own.observed()).first;
    keep_unread(own);
  }
  recorder_->share(known->second.second);
  return known->second.first;
}

std::deque<Auditor> make_auditors(const Workspace& workspace) {
  std::deque<Auditor> auditors;
  for (std::size_t worker = 0; worker < workspace.jobs(); ++worker) auditors.emplace_back(workspace);
  return auditors;
}

}  // namespace animaudit::runner
