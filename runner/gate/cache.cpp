#include "runner/gate/cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "oracles/io/cbor.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/process.hpp"
#include "oracles/packages.hpp"
#include "reports/json_reader.hpp"
#include "reports/json_report.hpp"
#include "runner/gate/baseline_entry.hpp"
#include "runner/git/repository.hpp"

namespace animaudit::runner {
namespace {

constexpr std::size_t checksum_length = 64;
/// A record is named by its key: two digits for its folder, and these for the file.
constexpr std::size_t record_name_length = 38;
constexpr std::uint64_t record_folders = 256;

/// Two builds of one version may judge differently.
std::string build_digest() {
  try {
    return io::sha256_of(io::DiskSource(), process::program_path().value_or(""));
  } catch (const io::ReadError&) {
    return {};
  }
}

Json record_of(const TaskResult& result) {
  Json record{{"entries", Json::array()},
              {"observed", Json::array()},
              {"unpaired", Json::array()},
              {"notes", Json::array()},
              {"without_golden", result.without_golden},
              {"clips", result.clips}};
  for (const reports::Entry& entry : result.entries) {
    Json findings = Json::array();
    for (const checks::Finding& finding : entry.outcome.findings) {
      Json& kept = findings.emplace_back(reports::finding_to_json(finding));
      kept["parts"] = parts_to_json(finding.parts);
      kept["png"] = io::base64(finding.picture);
    }
    record["entries"].push_back(Json::array({reports::entry_to_json(entry), std::move(findings)}));
  }
  for (const auto& [path, asked] : result.observed)
    record["observed"].push_back(Json::array({path, asked.entry, asked.listing, asked.content, asked.identity}));
  for (const auto& file : result.unpaired)
    record["unpaired"].push_back(Json::array({file.path, file.contract, file.reason}));
  for (const Note& note : result.notes) record["notes"].push_back(Json::array({note.survey, note.path, note.content}));
  return record;
}

TaskResult result_of(const Json& record) {
  TaskResult result;
  record.at("without_golden").get_to(result.without_golden);
  record.at("clips").get_to(result.clips);
  for (const Json& entry : record.at("entries")) {
    result.entries.push_back(reports::entry_from_json(entry.at(0)));
    for (const Json& kept : entry.at(1)) {
      checks::Finding& finding = result.entries.back().outcome.findings.emplace_back(reports::finding_from_json(kept));
      finding.parts = parts_from_json(kept.at("parts"));
      finding.picture = io::from_base64(kept.at("png")).value_or("");
    }
  }
  for (const Json& each : record.at("observed"))
    result.observed[each.at(0).get<std::string>()] = {each.at(1), each.at(2), each.at(3), each.at(4)};
  for (const Json& file : record.at("unpaired")) result.unpaired.push_back({file.at(0), file.at(1), file.at(2)});
  for (const Json& note : record.at("notes")) result.notes.push_back({note.at(0), note.at(1), note.at(2)});
  return result;
}

/// Permissions, a download or the machine's memory may be otherwise next time.
bool depends_on_the_machine(const reports::Entry& entry) {
  return std::any_of(entry.outcome.findings.begin(), entry.outcome.findings.end(), [](const checks::Finding& finding) {
    return finding.rule == "file.unreadable" || finding.rule == "file.limit" || finding.rule == "visual.crash";
  });
}

}  // namespace

Cache::Cache(const Workspace& workspace, const std::vector<FoundFile>& files) : workspace_(workspace), files_(files) {
  // Only in a folder that we make, since in another this would hide the user's own files from git.
  const std::string& folder = workspace.config().cache;
  if (workspace.source().stat(folder).type == io::EntryType::missing)
    write(workspace.absolute(path::join(folder, ".gitignore")), "*\n");
  start_ = std::chrono::system_clock::now();
  run_ = workspace.settings_digest() + build_digest();
  try {
    const git::Repository repository(workspace.policy().working_directory);
    folder_in_repository_ = path::relative(workspace.policy().working_directory, repository.root());
    object_ids_ = repository.object_ids();
  } catch (const UserError&) {
    object_ids_.clear();  // without git, every file is hashed
  }
}

std::string Cache::content_of(const std::string& path, std::uint64_t size) {
  // The size tells an LFS pointer from its content, and one line ending from another.
  if (const auto id = object_ids_.find(folder_in_repository_ == "." ? path : path::join(folder_in_repository_, path));
      id != object_ids_.end())
    return fmt::format("{} {}", id->second, size);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = digests_.find(path); known != digests_.end()) return known->second;
  }
  if (size > workspace_.load_options(path).limits.file_bytes) throw io::ReadError(io::Fault::limit, "is too large");
  std::string digest = io::sha256_of(workspace_.source(), path);
  const std::scoped_lock lock(mutex_);
  return digests_[path] = std::move(digest);
}

std::string Cache::state_of(const io::Observations& observed) {
  const io::Source& source = workspace_.source();
  const auto told = [](const io::Entry& entry) {
    return fmt::format("{} {} {}\n", static_cast<int>(entry.type), entry.size, entry.is_link);
  };
  std::string state;
  for (const auto& [path, asked] : observed) {
    const io::Entry entry = source.stat(path);
    state += told(entry);
    if (asked.content && entry.type == io::EntryType::file) state += content_of(path, entry.size);
    if (asked.listing && (entry.type == io::EntryType::folder || path.ends_with('!')))
      for (const io::Entry& inner : source.list(path)) state += inner.name + '\0' + told(inner);
    if (asked.identity) {
      const std::string real = source.identity(path);
      state += fmt::format(
          "{}\n{}\n", path::relative(real, workspace_.policy().working_directory),
          entry.type == io::EntryType::folder && !path::is_within(workspace_.policy().working_directory, real)
              ? path::file_name(real)
              : "");
    }
  }
  return io::sha256(state);
}

/// A file that changed during the run may have been audited in one state and hashed in another.
bool Cache::is_settled(const io::Observations& observed) const {
  return std::none_of(observed.begin(), observed.end(), [&](const auto& observation) {
    const auto& [path, asked] = observation;
    const auto packaged = split_packaged(path);
    const bool matters = asked.listing || workspace_.source().stat(path).type == io::EntryType::file;
    if (!matters) return false;
    const io::Stamp stamp = platform::stamp_of(workspace_.absolute(packaged ? packaged->first : path));
    return std::chrono::nanoseconds(stamp.changed) > start_.time_since_epoch();
  });
}

std::string Cache::key_of(const Task& task) try {
  std::string key = run_;
  for (const std::size_t index : task.files) {
    const FoundFile& found = files_[index];
    if (found.failure) return {};
    key += fmt::format("\n{}\n{}\n{}\n{}\n", found.path, found.format->kind, workspace_.policy().place_of(found.path),
                       workspace_.tree_of(found.path));
    // An asset that is a folder may be named after it.
    key += !found.format->folder ? content_of(found.path, found.size)
                                 : std::string(path::file_name(workspace_.source().identity(found.path)));
  }
  for (const Pairing& pairing : task.pairings)
    key += fmt::format("\n{}\n{}\n{}", pairing.contract, pairing.old_path, pairing.new_path);
  return io::sha256(key);
} catch (const io::ReadError&) {
  return {};
}

std::string Cache::file_of(const std::string& key) const {
  return fmt::format("{}/{}/{}", workspace_.absolute(workspace_.config().cache), key.substr(0, 2),
                     key.substr(2, record_name_length));
}

std::optional<TaskResult> Cache::find(const std::string& key) try {
  const io::DiskSource disk;
  const io::Entry entry = disk.stat(file_of(key));
  if (entry.type != io::EntryType::file) return std::nullopt;
  const std::string bytes = io::read_all(*disk.open(file_of(key)), entry.size);
  const std::string_view body = std::string_view(bytes).substr(checksum_length);
  if (!bytes.starts_with(io::sha256(key + std::string(body)))) return std::nullopt;
  const Json record = io::parse_cbor(body);
  TaskResult result = result_of(record);
  if (record.at("state") != state_of(result.observed)) return std::nullopt;
  assets_reused_ += result.entries.size();
  std::error_code ignored;
  std::filesystem::last_write_time(platform::native_path(file_of(key)), std::filesystem::file_time_type::clock::now(),
                                   ignored);
  return result;
} catch (const std::exception&) {
  return std::nullopt;
}

void Cache::keep(const std::string& key, const TaskResult& result) try {
  if (!is_writable_ || std::any_of(result.entries.begin(), result.entries.end(), depends_on_the_machine)) return;
  Json record = record_of(result);
  record["state"] = state_of(result.observed);
  if (!is_settled(result.observed)) return;
  const std::string body = io::to_cbor(record);
  write(file_of(key), io::sha256(key + body) + body);
  const std::scoped_lock lock(mutex_);
  grown_folders_.insert(path::parent(file_of(key)));
} catch (const io::ReadError&) {
  return;  // what cannot be read now cannot be vouched for later
}

/// Keys are spread evenly, so each folder has its share of the size, and a run looks only where it wrote.
void Cache::trim() const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  for (const std::string& folder : grown_folders_) {
    std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> latest_first;
    for (fs::directory_iterator item(platform::native_path(folder), ignored), end; item != end;
         item.increment(ignored)) {
      const std::string name = platform::portable_path(item->path().filename());
      const bool is_record =
          name.size() == record_name_length && name.find_first_not_of("0123456789abcdef") == std::string::npos;
      if (is_record || io::is_draft(name)) latest_first.emplace(item->last_write_time(ignored), *item);
    }
    std::uint64_t bytes = 0;
    for (const auto& [used_at, record] : latest_first) {
      std::error_code gone;
      if (const std::uint64_t size = record.file_size(gone); !gone) bytes += size;
      if (bytes > workspace_.config().cache_bytes / record_folders) fs::remove(record.path(), ignored);
    }
  }
}

void Cache::write(const std::string& path, std::string_view bytes) {
  try {
    io::write_atomically(path, bytes, false);
  } catch (const UserError& error) {
    if (is_writable_.exchange(false))
      workspace_.request().tell(fmt::format("the cache is not updated: {}", error.what()));
  }
}

}  // namespace animaudit::runner
