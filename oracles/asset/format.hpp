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

/// For a format whose files end as other files do, such as in ".json".
struct SharedEndings {
  std::vector<std::string_view> endings;
  /// Whether a file with one of those endings is of this format. `is_named`: the user named it, and no search found it.
  bool (*claims)(const io::Source& source, const std::string& path, bool is_named, const LoadOptions& options);
};

/// For a format whose assets are folders.
struct FolderLayout {
  bool (*is_asset)(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries,
                   const LoadOptions& options);
  /// Whether naming this file names its folder.
  bool (*is_part)(const io::Source& source, const std::string& path, const LoadOptions& options);
  /// Of the files in it that are its frames, and so no assets themselves.
  std::vector<std::string_view> frame_extensions;
  /// One file can hold the same, so a diff may compare a folder with a file.
  bool has_single_file_kin = false;
};

/// For a format whose audit reads other files too. `--since` must look again when one of those may have changed.
struct OtherFiles {
  /// Told cheaply, and true when in doubt.
  bool (*are_read)(const io::Source& source, const std::string& path) = [](const io::Source&, const std::string&) {
    return true;
  };
  /// They hold a part of the asset, and not just settings for it.
  bool hold_content = false;
};

/// A kind of asset that we read. A plain file format needs only `kind`, `extensions` and the three functions after
/// `recognises`.
struct Format {
  std::string_view kind;
  std::vector<std::string_view> extensions;
  /// Tells a file by its first bytes, when its name says nothing. May be null.
  bool (*recognises)(std::string_view head);
  /// Throws io::ReadError.
  std::unique_ptr<Asset> (*read)(const io::Source& source, const std::string& path, const LoadOptions& options);
  /// The views of such an asset, all missing, so that its rules can say why they did not run.
  Views (*missing_views)(const std::string& why_not);
  /// Reads back what Asset::snapshot wrote. Throws on damage.
  std::unique_ptr<Viewable> (*restore)(const Json& summary, std::string_view bulk);

  bool names_its_clips = false;
  std::optional<SharedEndings> shared;
  std::optional<FolderLayout> folder;
  std::optional<OtherFiles> other_files;
  /// What `convert` can write in this format.
  std::vector<Form> forms;

  bool has_content_elsewhere() const { return other_files && other_files->hold_content; }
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
  std::optional<FileResidue> residue_;
};

}  // namespace animaudit
