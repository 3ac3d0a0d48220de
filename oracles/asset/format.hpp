#pragma once

// What a format declares, and a file that was read with one.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/asset/asset.hpp"
#include "oracles/asset/form.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit {

namespace motion {
struct Poses;
}

/// An asset in a package.
struct Member {
  std::string path;
  /// Where the sources had it: "res/raw/pet.riv" for a release APK's "res/3X.riv".
  std::string original;
  std::uint64_t size = 0;
  const Format* format = nullptr;  ///< null for an animation file that we do not read
};

/// Another source, with the insides of its packages. What lies in one has the path PACKAGE!MEMBER.
class UnpackingSource : public io::Source {
 public:
  /// What patterns are held against: "app.apk/res/raw/pet.riv" for "app.apk!res/3X.riv". Any other path stays.
  virtual std::string original_path(const std::string& path) const = 0;
};

/// A kind of asset that we read.
struct Format {
  std::string_view kind;
  std::vector<std::string_view> extensions;
  /// Tells a file by its first bytes, when its name says nothing. May be null.
  bool (*recognises)(std::string_view head);
  /// Throws io::ReadError.
  std::unique_ptr<Asset> (*read)(const io::Source& source, const std::string& path, const LoadOptions& options);
  /// The views of such an asset, all missing.
  Views (*missing_views)(const std::string& why_not);
  /// The other half of Asset::snapshot. Throws on damage.
  std::unique_ptr<Viewable> (*restore)(const Json& summary, std::string_view bulk);
  /// For a kind of asset that is a folder: whether this folder is one, and whether a file stands for its folder.
  bool (*is_folder)(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries,
                    const LoadOptions& options);
  bool (*is_part)(const io::Source& source, const std::string& path, const LoadOptions& options);
  /// Whether auditing this asset may read files beyond itself, told cheaply. Null if it never does.
  bool (*looks_around)(const io::Source& source, const std::string& path);
  /// Whether a file's clips have names of their own.
  bool names_its_clips = false;
  /// For a kind of asset that shares its extensions with other files: whether this file is one. May be null.
  bool (*claims)(const io::Source& source, const std::string& path, bool is_named, const LoadOptions& options);
  /// For a folder: the extensions of the files that are its frames, and no assets themselves.
  std::vector<std::string_view> member_extensions;
  /// The format that an earlier release read some of these files as. A golden of that kind is compared as such.
  const Format* formerly = nullptr;
  /// The extensions of the files that `claims` is asked about.
  std::vector<std::string_view> shared_extensions;
  /// A file whose name ends so is told by `recognises` even in a search.
  std::vector<std::string_view> usual_endings;
  /// For a package: the assets in it. Throws io::ReadError.
  std::vector<Member> (*members)(const io::Source& source, const std::string& path, const io::Limits& limits);
  /// Whether the other files that `looks_around` tells of hold the asset's own content, and not just its settings.
  bool has_parts_elsewhere = false;
  /// For a folder: whether one file can hold the same, so that a diff may compare the two.
  bool has_single_file_kin = false;
  /// What `convert` can write in this format.
  std::vector<Form> forms;
  /// For a format that holds more than a Clip's floats: the motion in doubles, if the asset has any. May be null.
  std::optional<motion::Poses> (*exact_poses)(const Views& views);
};

/// The view of every asset and golden.
struct AssetKind {
  std::string name;
};

/// The view of an asset that a pipeline makes others from. Their goldens see it change, so it need not have one.
struct PipelineInput {};

/// The view of a sound asset whose animation we cannot decode, in whole or in part. The views that this leaves without
/// content are missing, so that no contract on them passes.
struct Undecoded {
  /// Why not, and what to do. Empty if a rule of the format's own says so.
  std::string reason;
};

/// The view of every file: whether a reader got at it at all.
struct FileState {
  std::optional<io::ReadError> failure;
};

/// A file after the attempt to read it.
class LoadedFile final : public Viewable {
 public:
  LoadedFile(const io::Source& source, const std::string& path, const Format& format, const LoadOptions& options);
  /// For what no reader takes: a foreign format, a folder that cannot be listed.
  explicit LoadedFile(io::ReadError failure) : state_{std::move(failure)} {}

  Views views() const override;
  const FileState& state() const { return state_; }
  bool is_foreign() const { return state_.failure && state_.failure->fault == io::Fault::unsupported; }
  /// Null after a failure.
  const Asset* asset() const { return asset_.get(); }

 private:
  const Format* format_ = nullptr;
  AssetKind kind_;
  FileState state_;
  std::unique_ptr<Asset> asset_;
};

}  // namespace animaudit
