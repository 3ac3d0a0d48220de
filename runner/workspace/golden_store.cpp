#include "runner/workspace/golden_store.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/compression.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/picture/drawing.hpp"
#include "oracles/stored/golden.hpp"

namespace animaudit::runner {
namespace {

constexpr int format_version = 1;
constexpr std::string_view summary_suffix = ".json";
constexpr std::string_view marker = "animaudit golden";
constexpr std::size_t digest_length = 12;
/// The place of an asset that is the project's own folder.
constexpr std::string_view project_itself = "(project)";

std::string summary_path(const std::string& stem) { return stem + std::string(summary_suffix); }
std::string bulk_digest(std::string_view bulk) { return io::sha256(bulk).substr(0, digest_length); }

std::string bulk_path(const std::string& stem, const std::string& digest) {
  // The digest comes from a stored file and goes into a path.
  if (digest.size() != digest_length || digest.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw std::runtime_error("its digest is not 12 hexadecimal digits");
  return fmt::format("{}.{}.poses", stem, digest);
}

std::string read_bulk(const io::Source& source, const std::string& path, const std::string& digest) {
  try {
    std::string bulk = io::decompress(io::read_file(source, path), 2 * io::Limits{}.file_bytes);
    if (bulk_digest(bulk) != digest) throw io::ReadError(io::Fault::unreadable, "is not the one that was blessed");
    return bulk;
  } catch (const io::ReadError& error) {
    throw std::runtime_error(fmt::format("{} {}", path, error.what()));
  }
}

std::unique_ptr<Golden> read_golden(const io::Source& source, const std::string& stem) {
  const Json summary = io::parse_json(io::read_file(source, summary_path(stem)));
  if (summary.at("version") != format_version)
    throw std::runtime_error(fmt::format("it has version {}, and this animaudit reads version {}",
                                         summary["version"].dump(), format_version));
  const auto kind = summary.at("kind").get<std::string>();
  const Format* format = format_named(kind);
  if (format == nullptr) throw std::runtime_error(fmt::format("this animaudit does not know its kind, {}", kind));
  if (summary.contains("bytes")) return Golden::of_bytes(summary["bytes"]);
  const std::string digest = summary.value("poses", "");
  const std::string stored_bulk = digest.empty() ? "" : read_bulk(source, bulk_path(stem, digest), digest);
  std::string_view bulk = stored_bulk;
  std::optional<FileResidue> residue = FileResidue::read(summary, bulk);
  return std::make_unique<Golden>(AssetKind{kind}, stored::restore(*format, summary, bulk), std::move(residue),
                                  summary.value("judged_by", std::vector<std::string>{}));
}

template <class Read>
bool holds(Read read, const std::string& expected) {
  try {
    return read() == expected;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

bool is_golden_file(const io::Source& source, const std::string& path) {
  return path::extension(path) == ".poses" ||
         (path.ends_with(summary_suffix) &&
          io::peek(source, path, 256).find(fmt::format("\"{}\"", marker)) != std::string::npos);
}

std::string digest_of(const io::Source& source, const io::Observations& read, FileDigest of_file) {
  std::string digests;
  for (const auto& [path, asked] : read)
    if (asked.content && source.stat(path).type == io::EntryType::file) digests += of_file(source, path);
  return io::sha256(digests);
}

std::unique_ptr<Golden> Golden::of_bytes(std::string digest) {
  auto golden = std::make_unique<Golden>(digest.empty() ? "the golden has an empty digest" : "");
  golden->digest_ = std::move(digest);
  return golden;
}

Views Golden::views() const {
  if (!snapshot_) return {};
  Views all = snapshot_->views();
  all.push_back(View::of(kind_));
  if (residue_) all.push_back(View::of(*residue_));
  return all;
}

GoldenStore::GoldenStore(const Workspace& workspace)
    : workspace_(workspace),
      folder_(workspace.normalise(*workspace.config().golden_folder)),
      real_root_(workspace.source().identity(workspace.policy().root)),
      real_folder_(path::relative(workspace.source().identity(folder_), workspace.policy().working_directory)),
      spellings_(std::make_shared<io::Spellings>(workspace.source())) {}

std::optional<std::string> GoldenStore::asset_of(const std::string& file) const {
  const std::string extension = path::extension(file);
  const std::string& folder = path::is_within(file, folder_) ? folder_ : real_folder_;
  if (!path::is_within(file, folder) || (extension != summary_suffix && extension != ".poses")) return std::nullopt;
  std::string place = path::relative(file, folder);
  place.resize(place.rfind('.'));
  if (extension == ".poses") place = place.substr(0, place.rfind('.'));
  return asset_at(place);
}

std::string GoldenStore::asset_at(const std::string& place) const {
  const io::Source& source = workspace_.source();
  std::string named = workspace_.from_project(place == project_itself ? "." : place);
  if (source.stat(named).type != io::EntryType::missing) return named;
  std::string renamed = spellings_->of(named);
  return renamed != named && own_stem(source, renamed) == stem_at(place) ? renamed : named;
}

bool GoldenStore::may_lie_behind(const std::string& path) const {
  const bool is_folder = workspace_.source().stat(path).type == io::EntryType::folder;
  const auto overlaps = [&](const std::string& folder) {
    return path::is_within(workspace_.absolute(folder), workspace_.absolute(path)) ||
           (is_folder && path::is_within(path, folder));
  };
  return overlaps(folder_) || overlaps(real_folder_);
}

const Format* GoldenStore::format_of(const std::string& asset_path, bool is_folder) const {
  const io::Source& source = workspace_.source();
  const std::string path = summary_path(stem_for(source, asset_path));
  try {
    return is_golden_file(source, path)
               ? format_named(io::parse_json(io::read_file(source, path)).value("kind", ""), is_folder)
               : nullptr;
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::string GoldenStore::stem_at(const std::string& place) const {
  return path::join(folder_, place == "." ? project_itself : place);
}

std::string GoldenStore::own_stem(const io::Source& source, const std::string& asset_path) const {
  // The project itself may be reached through a link.
  const std::string own = workspace_.policy().in_project(asset_path);
  if (own == ".." || own.starts_with("../")) return stem_at(path::relative(source.identity(asset_path), real_root_));
  std::string stem = stem_at(own);
  if (source.stat(summary_path(stem)).type != io::EntryType::missing) return stem;
  // Windows and macOS would find a golden that is spelt otherwise, so every system does, unless it is another asset's.
  std::string other = spellings_->of(summary_path(stem));
  other.resize(other.rfind('.'));
  const bool is_its_own =
      other != stem && spellings_->of(workspace_.from_project(path::relative(other, folder_))) == asset_path;
  return is_its_own ? other : stem;
}

std::string GoldenStore::stem_for(const io::Source& source, const std::string& asset_path) const {
  // A link that was never blessed is held to the golden of its file, unless that lies out of sight, as git-annex's do.
  std::string own = own_stem(source, asset_path);
  const std::string real = path::relative(source.identity(asset_path), real_root_);
  const bool is_in_sight = !real.starts_with('.') && real.find("/.") == std::string::npos &&
                           path::extension(real) == path::extension(asset_path);
  return !is_in_sight || own == stem_at(real) || is_golden_file(source, summary_path(own)) ? own : stem_at(real);
}

std::unique_ptr<Golden> GoldenStore::load(const io::Source& source, const std::string& asset_path) const {
  const std::string stem = stem_for(source, asset_path);
  if (source.stat(summary_path(stem)).type == io::EntryType::missing) return nullptr;
  const auto damaged = [&](std::string_view link, const std::exception& error) {
    return std::make_unique<Golden>(fmt::format("the golden {} {}{}", summary_path(stem), link, error.what()));
  };
  try {
    return read_golden(source, stem);
  } catch (const io::ReadError& error) {
    return damaged("", error);
  } catch (const std::exception& error) {
    return damaged("cannot be read: ", error);
  }
}

void GoldenStore::collect(const std::string& place, std::vector<std::string>& places) const {
  const io::Source& source = workspace_.source();
  const std::string folder = path::join(folder_, place);
  if (source.stat(folder).type != io::EntryType::folder) return;
  std::vector<io::Entry> entries;
  try {
    entries = source.list(folder);
  } catch (const io::ReadError& error) {
    throw UserError(fmt::format("the golden folder {} {}", folder, error.what()));
  }
  for (const io::Entry& entry : entries) {
    if (entry.type == io::EntryType::folder && !entry.is_link) {
      collect(path::join(place, entry.name), places);
    } else if (entry.name.ends_with(summary_suffix)) {
      places.push_back(path::join(place, path::stem(entry.name)));
    }
  }
}

bool GoldenStore::is_empty() const {
  std::vector<std::string> places;
  collect(".", places);
  return std::none_of(places.begin(), places.end(), [&](const std::string& place) {
    return is_golden_file(workspace_.source(), summary_path(stem_at(place)));
  });
}

std::set<std::string> GoldenStore::assets_under(const std::vector<std::string>& roots) const {
  const io::Source& source = workspace_.source();
  std::vector<std::string> places;
  for (const std::string& root : roots) {
    const std::string place = workspace_.policy().in_project(root);
    if (workspace_.is_in_project(root)) {
      places.push_back(place);
      const std::string spelt = spellings_->of(path::join(folder_, place));
      collect(path::is_within(spelt, folder_) ? path::relative(spelt, folder_) : place, places);
    } else if (path::is_within(source.identity(workspace_.policy().root), source.identity(root))) {
      collect(".", places);
    }
  }
  std::set<std::string> assets;
  for (const std::string& place : places) assets.insert(asset_at(place));
  return assets;
}

std::vector<std::string> GoldenStore::orphans(const std::vector<std::string>& roots,
                                              const std::vector<FoundFile>& found) const {
  const io::Source& source = workspace_.source();
  std::vector<std::string> gone;
  for (const std::string& asset_path : assets_under(roots)) {
    if (index_of(found, asset_path)) continue;
    const io::EntryType type = source.stat(asset_path).type;
    if (type != io::EntryType::missing && type != io::EntryType::folder) continue;
    // The folder may hold the user's own JSON too, and that is never taken for a golden, nor removed.
    if (is_golden_file(source, summary_path(own_stem(source, asset_path))) &&
        (type == io::EntryType::missing || identify(workspace_, asset_path).format == nullptr))
      gone.push_back(asset_path);
  }
  return gone;
}

std::optional<std::string> GoldenStore::bulk_named_by(const std::string& stem) const {
  try {
    return bulk_path(
        stem, io::parse_json(io::read_file(workspace_.source(), summary_path(stem))).at("poses").get<std::string>());
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<Stored> GoldenStore::store(const std::string& asset_path, std::string_view kind, const Asset& asset,
                                         const std::set<std::string_view>& judged_by) const {
  Json summary{{"format", marker}, {"version", format_version}, {"kind", kind}};
  auto bulk = asset.snapshot(summary);
  if (!bulk) return std::nullopt;
  const std::string series = asset.residue().write(summary);
  summary["judged_by"] = judged_by;
  if (!summary.contains(picture::stills_key)) keep_pictures(asset_path, summary, *bulk);
  // They come last whether they were drawn or kept, so that the text is the same.
  if (summary.contains(picture::stills_key)) {
    Json pictures = std::move(summary[picture::stills_key]);
    summary.erase(picture::stills_key);
    summary[picture::stills_key] = std::move(pictures);
  }
  bulk->insert(0, series);
  return write(asset_path, std::move(summary), *bulk);
}

/// Blessing without drawing leaves the pictures of an asset that has not changed, and says when it must drop them.
void GoldenStore::keep_pictures(const std::string& asset_path, Json& summary, std::string& bulk) const try {
  const io::Source& source = workspace_.source();
  const std::string stem = stem_for(source, asset_path);
  if (source.stat(summary_path(stem)).type != io::EntryType::file) return;
  const Json old = io::parse_json(io::read_file(source, summary_path(stem)));
  if (!old.contains(picture::stills_key)) return;
  const std::string digest = old.at("poses");
  std::string old_bulk = read_bulk(source, bulk_path(stem, digest), digest);
  if (old.value("residue", summary["residue"]) != summary["residue"] || picture::without_stills(old, old_bulk) != bulk)
    return workspace_.request().tell(fmt::format(
        "{} changed, so its golden loses its pictures; bless it with --render to have them again", asset_path));
  summary[picture::stills_key] = old[picture::stills_key];
  bulk = std::move(old_bulk);
} catch (const std::exception&) {
  return;  // a damaged golden is replaced
}

Stored GoldenStore::store_digest(const std::string& asset_path, std::string_view kind,
                                 const std::string& digest) const {
  return write(asset_path, {{"format", marker}, {"version", format_version}, {"kind", kind}, {"bytes", digest}}, "");
}

Stored GoldenStore::write(const std::string& asset_path, Json summary, const std::string& bulk) const {
  const std::string digest = bulk_digest(bulk);
  if (!bulk.empty()) summary["poses"] = digest;
  const std::string text = io::to_text(summary);

  const io::Source& source = workspace_.source();
  const std::string stem = own_stem(source, asset_path);
  const std::string poses = bulk_path(stem, digest);
  const bool existed = source.stat(summary_path(stem)).type != io::EntryType::missing;
  const bool has_bulk = bulk.empty() || holds([&] { return read_bulk(source, poses, digest); }, bulk);
  if (has_bulk && holds([&] { return io::to_text(io::parse_json(io::read_file(source, summary_path(stem)))); }, text))
    return Stored::unchanged;

  const auto old_poses = bulk_named_by(stem);
  if (!has_bulk) io::write_atomically(poses, io::compress(bulk));
  try {
    io::write_atomically(summary_path(stem), text);
  } catch (const UserError&) {
    if (!has_bulk && old_poses != poses) io::remove_file(poses, folder_);
    throw;
  }
  if (old_poses && *old_poses != poses) io::remove_file(*old_poses, folder_);
  return existed ? Stored::updated : Stored::added;
}

void GoldenStore::remove(const std::string& asset_path) const {
  const std::string stem = own_stem(workspace_.source(), asset_path);
  const auto poses = bulk_named_by(stem);
  io::remove_file(summary_path(stem), folder_);
  if (poses) io::remove_file(*poses, folder_);
}

void GoldenStore::sweep() const {
  if (workspace_.source().stat(folder_).type == io::EntryType::folder) sweep(folder_);
}

void GoldenStore::sweep(const std::string& folder) const try {
  for (const io::Entry& entry : workspace_.source().list(folder)) {
    const std::string path = path::join(folder, entry.name);
    if (entry.type == io::EntryType::folder && !entry.is_link && entry.name != ".git") sweep(path);
    if (io::is_draft(entry.name)) io::remove_file(path, folder_);
  }
} catch (const io::ReadError&) {
  return;  // a folder that cannot be listed has been reported where its goldens were needed
}

}  // namespace animaudit::runner
