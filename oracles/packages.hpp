#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "oracles/asset/format.hpp"
#include "oracles/io/archive.hpp"

// APK, AAB and AAR files. What lies in one has the path PACKAGE!MEMBER.
namespace animaudit {

/// An asset in a package.
struct Member {
  std::string path;
  /// Where the sources had it: "res/raw/pet.riv" for a release APK's "res/3X.riv".
  std::string original;
  std::uint64_t size = 0;
  const Format* format = nullptr;  ///< null for an animation file that we do not read
};

/// Whether the name is that of a package.
bool is_package(std::string_view path);
/// The package and the member, if the path leads into a package.
std::optional<std::pair<std::string, std::string>> split_packaged(const std::string& path);

/// A package holds assets. It is one itself only for `inspect`, and when it cannot be opened.
extern const Format package_format;

/// Every member. Throws io::ReadError.
std::vector<Member> packaged_files(const io::Source& source, const std::string& package);
/// Those that are animation files, of any kind. Throws io::ReadError, also if they inflate past the limit in all.
std::vector<Member> packaged_animations(const io::Source& source, const std::string& package, const io::Limits& limits);

/// Another source, with the insides of its packages. Listing "PACKAGE!" gives every member.
class PackageSource final : public io::Source {
 public:
  explicit PackageSource(const io::Source& outer) : outer_(outer) {}

  io::Entry stat(const std::string& path) const override;
  std::vector<io::Entry> list(const std::string& folder) const override;
  std::unique_ptr<io::Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override { return outer_.identity(path); }

  /// What patterns are held against: "app.apk/res/raw/pet.riv" for "app.apk!res/3X.riv". Any other path stays.
  std::string original_path(const std::string& path) const;

 private:
  std::optional<std::pair<std::string, std::string>> split(const std::string& path) const;
  std::shared_ptr<const io::Archive> archive(const std::string& package) const;

  const io::Source& outer_;
  mutable std::mutex archives_mutex_;
  mutable std::list<std::pair<std::string, std::shared_ptr<const io::Archive>>> archives_;  ///< the latest few
  mutable std::mutex originals_mutex_;
  mutable std::map<std::string, std::map<std::string, std::string>> originals_;
};

}  // namespace animaudit
