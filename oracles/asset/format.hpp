#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/asset/asset.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"
#include "oracles/landmarks/settings.hpp"
#include "oracles/tensor/hints.hpp"

namespace animaudit {

namespace gesture {
struct Setup;
}

namespace skin {
struct Borrowed;
}

struct LoadOptions {
  io::Limits limits;
  /// Keep what a writer needs to give the file back, at the cost of memory.
  bool exact = false;
  /// Only what a diff compares is needed, so the asset's own inputs may be absent.
  bool only_to_compare = false;
  std::shared_ptr<const gesture::Setup> gesture;
  tensor::Hints tensor;
  /// What the configuration says of a landmark file, which may be another than the asset in hand.
  std::function<landmarks::Settings(const std::string&)> take_settings = [](const std::string&) {
    return landmarks::Settings{};
  };
  /// The folder within which a file may name others.
  std::string tree;
  /// Motion to play on every character, in place of its own.
  std::shared_ptr<const skin::Borrowed> borrowed;
  std::vector<double> betas;  ///< the shape of a SMPL body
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
};

/// ".bvh, ..." for messages.
std::string known_extensions();
const Format* format_named(std::string_view kind);
const Format* format_by_extension(std::string_view path);
const Format* format_by_content(const io::Source& source, const std::string& path);
const Format* format_claiming(const io::Source& source, const std::string& path, bool is_named,
                              const LoadOptions& options);
const Format* format_of_folder(const io::Source& source, const std::string& folder,
                               const std::vector<io::Entry>& entries, const LoadOptions& options);
/// That of the folder that a file stands for.
const Format* format_of_part(const io::Source& source, const std::string& path, const LoadOptions& options);

/// The name of an animation format that we know of and cannot read, such as "FBX".
std::optional<std::string> foreign_format(const io::Source& source, const std::string& path);

/// For a file that was named and is a near miss, such as a video: what is wanted in its place.
std::optional<std::string> advice_on(const io::Source& source, const std::string& path);

/// The view of every asset and golden.
struct AssetKind {
  std::string name;
};

/// The view of an asset that a pipeline makes others from. Their goldens see it change, so it need not have one.
struct PipelineInput {};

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
