#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "oracles/asset/format.hpp"
#include "oracles/io/archive.hpp"

// APK, AAB and AAR files. What lies in one has the path PACKAGE!MEMBER.
namespace animaudit {

/// A package holds assets. It is one itself only for `inspect`, and when it cannot be opened.
extern const Format package_format;

/// Every member. Throws io::ReadError.
std::vector<Member> packaged_files(const io::Source& source, const std::string& package);
/// Those that are animation files, of any kind. Throws io::ReadError, also if they inflate past the limit in all.
std::vector<Member> packaged_animations(const io::Source& source, const std::string& package, const io::Limits& limits);

/// Another source, with the insides of its packages. Listing "PACKAGE!" gives every member.
class PackageSource final : public UnpackingSource {
 public:
  explicit PackageSource(const io::Source& outer) : outer_(outer) {}

  io::Entry stat(const std::string& path) const override;
  std::vector<io::Entry> list(const std::string& folder) const override;
  std::unique_ptr<io::Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override { return outer_.identity(path); }

  std::string original_path(const std::string& path) const override;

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
