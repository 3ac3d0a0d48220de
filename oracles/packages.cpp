#include "oracles/packages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/asset/plain_formats.hpp"
#include "oracles/foreign.hpp"
#include "oracles/formats.hpp"
#include "oracles/formats/lottie/container.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/resource_table.hpp"

namespace animaudit {
namespace {

class PackageAsset final : public Asset {
 public:
  explicit PackageAsset(std::vector<Member> files) : files_(std::move(files)) {}

  Views views() const override { return {}; }

  void describe(Json& out) const override {
    out["files"] = Json::array();
    for (const Member& file : files_)
      out["files"].push_back({{"path", file.path}, {"original", file.original}, {"size", file.size}});
  }

  std::string outline() const override {
    std::string out = files_.empty() ? "no animation file\n" : "";
    for (const Member& file : files_)
      out += unicode::printable_line(fmt::format("{}  from {}, {} bytes", file.path, file.original, file.size)) + '\n';
    return out;
  }

  void sample(const SampleRequest& /*request*/, Json& /*out*/) const override {
    throw UserError("name a file in the package, as PACKAGE!MEMBER; `animaudit inspect` lists them");
  }

  FileResidue residue() const override { return {}; }

  std::optional<std::string> snapshot(Json& /*summary*/) const override { return std::nullopt; }

 private:
  std::vector<Member> files_;
};

std::unique_ptr<Asset> read_package(const io::Source& source, const std::string& path, const LoadOptions& options) {
  return std::make_unique<PackageAsset>(packaged_animations(source, path, options.limits));
}

std::map<std::string, std::string> resource_names(const io::Source& source, const std::string& package) {
  try {
    return raw_resource_names(io::read_file(source, package + "!resources.arsc"));
  } catch (const io::ReadError&) {
    return {};  // only an APK has the table, and files are found without it
  }
}

}  // namespace

const Format package_format{.kind = "package",
                            .extensions = {".apk", ".aab", ".aar"},
                            .read = read_package,
                            .missing_views = [](const std::string&) { return Views{}; }};

bool is_package(std::string_view path) { return format_by_extension(path) == &package_format; }

std::optional<std::pair<std::string, std::string>> split_packaged(const std::string& path) {
  for (std::size_t mark = path.find('!'); mark != std::string::npos; mark = path.find('!', mark + 1))
    if (is_package(path.substr(0, mark))) return std::pair(path.substr(0, mark), path.substr(mark + 1));
  return std::nullopt;
}

std::vector<Member> packaged_files(const io::Source& source, const std::string& package) {
  const std::vector<io::Entry> members = source.list(package + "!");
  const auto names = resource_names(source, package);
  const bool is_bundle = path::extension(package) == ".aab";
  std::vector<Member> files;
  for (const io::Entry& member : members) {
    std::string original = is_bundle ? member.name.substr(member.name.find('/') + 1) : member.name;
    if (const auto name = names.find(member.name);
        name != names.end() && path::stem(original) != path::file_name(name->second))
      original = name->second + path::extension(member.name);
    files.push_back({fmt::format("{}!{}", package, member.name), std::move(original), member.size});
  }
  return files;
}

std::vector<Member> packaged_animations(const io::Source& source, const std::string& package,
                                        const io::Limits& limits) {
  constexpr std::size_t rive_head = 8;
  std::vector<Member> files = packaged_files(source, package);
  for (Member& file : files) {
    file.format = is_package(file.original) ? nullptr : format_by_extension(file.original);
    if (rive::format.recognises(io::peek(source, file.path, rive_head))) file.format = &rive::format;
    if (const std::string ending = path::extension(file.original);
        (ending == ".json" || ending == ".zip") && lottie::is_lottie_file(source, file.path, limits))
      file.format = &lottie::format;
  }
  std::erase_if(files,
                [&](const Member& file) { return file.format == nullptr && !foreign_format(source, file.path); });
  // One file past the limit has a finding of its own.
  std::uint64_t total = 0;
  for (const Member& file : files) total += file.format != nullptr && file.size <= limits.file_bytes ? file.size : 0;
  if (total > limits.file_bytes)
    throw io::ReadError(io::Fault::limit, fmt::format("holds {} bytes of animation files once inflated (limit {})",
                                                      total, limits.file_bytes));
  return files;
}

std::optional<std::pair<std::string, std::string>> PackageSource::split(const std::string& path) const {
  auto parts = split_packaged(path);
  return parts && outer_.stat(path).type == io::EntryType::missing ? std::move(parts) : std::nullopt;
}

std::shared_ptr<const io::Archive> PackageSource::archive(const std::string& package) const {
  constexpr std::size_t most_open = 16;
  const std::scoped_lock lock(archives_mutex_);
  for (const auto& [path, opened] : archives_)
    if (path == package) return opened;
  archives_.emplace_front(package, std::make_shared<io::Archive>(outer_, package));
  if (archives_.size() > most_open) archives_.pop_back();
  return archives_.front().second;
}

io::Entry PackageSource::stat(const std::string& path) const {
  const auto parts = split(path);
  if (!parts) return outer_.stat(path);
  try {
    return archive(parts->first)->stat(parts->second);
  } catch (const io::ReadError&) {
    return {};
  }
}

std::vector<io::Entry> PackageSource::list(const std::string& folder) const {
  const auto parts = split(folder);
  if (!parts) return outer_.list(folder);
  const auto opened = archive(parts->first);
  std::vector<io::Entry> entries;
  for (const auto& member : opened->members()) entries.push_back(opened->stat(member.first));
  return entries;
}

std::unique_ptr<io::Stream> PackageSource::open(const std::string& path) const {
  const auto parts = split(path);
  return parts ? archive(parts->first)->open(parts->second) : outer_.open(path);
}

std::string PackageSource::original_path(const std::string& path) const {
  const auto parts = split(path);
  if (!parts) return path;
  const std::scoped_lock lock(originals_mutex_);
  const auto [entry, is_new] = originals_.try_emplace(parts->first);
  if (is_new && stat(path).type == io::EntryType::file)
    for (Member& file : packaged_files(*this, parts->first))
      entry->second.emplace(std::move(file.path), std::move(file.original));
  const auto original = entry->second.find(path);
  return fmt::format("{}/{}", parts->first, original != entry->second.end() ? original->second : parts->second);
}

}  // namespace animaudit
