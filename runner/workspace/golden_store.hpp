#pragma once

// Keeps goldens as files.

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "oracles/io/digest.hpp"
#include "oracles/io/json_fwd.hpp"
#include "oracles/io/spelling.hpp"
#include "runner/workspace/discovery.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// A stored snapshot, read back.
class Golden final : public Viewable {
 public:
  Golden(AssetKind kind, std::unique_ptr<Viewable> snapshot, std::optional<FileResidue> residue,
         std::vector<std::string> judged_by)
      : kind_(std::move(kind)),
        snapshot_(std::move(snapshot)),
        residue_(std::move(residue)),
        judged_by_(std::move(judged_by)) {}
  explicit Golden(std::string damage) : damage_(std::move(damage)) {}

  /// Of an asset that was too damaged for a snapshot.
  static std::unique_ptr<Golden> of_bytes(std::string digest);

  /// Empty if it is a snapshot.
  const std::string& digest() const { return digest_; }
  /// Why it cannot be read; empty if it can.
  const std::string& damage() const { return damage_; }
  /// The rules that could judge the asset when it was blessed.
  const std::vector<std::string>& judged_by() const { return judged_by_; }
  /// What to compare the asset with; nothing if it is damaged.
  Views views() const override;

 private:
  std::string damage_;
  std::string digest_;
  AssetKind kind_;
  std::unique_ptr<Viewable> snapshot_;
  std::optional<FileResidue> residue_;
  std::vector<std::string> judged_by_;
};

using FileDigest = std::string (*)(const io::Source& source, const std::string& path);

/// Stands for the content of all the files that an asset was read from. Throws io::ReadError.
std::string digest_of(const io::Source& source, const io::Observations& read,
                      FileDigest of_file = io::sha256_of_any_checkout);

bool is_golden_file(const io::Source& source, const std::string& path);

enum class Stored : std::uint8_t { added, updated, unchanged };

/// For the asset at PLACE in the project: FOLDER/PLACE.json, and its bulk in FOLDER/PLACE.DIGEST.poses. With the digest
/// in the name, the summary is the only file ever replaced, so a killed run leaves the old golden or the new one whole.
class GoldenStore {
 public:
  /// Goldens are on in `workspace`.
  explicit GoldenStore(const Workspace& workspace);

  /// Null if the asset has none.
  std::unique_ptr<Golden> load(const io::Source& source, const std::string& asset_path) const;
  /// Whether nothing in the project has been blessed.
  bool is_empty() const;
  /// The paths under `roots` that may have a golden, whether or not they exist.
  std::set<std::string> assets_under(const std::vector<std::string>& roots) const;
  /// What a file or a folder was blessed as. Null if it was not, or its golden does not say.
  const Format* format_of(const std::string& asset_path, bool is_folder) const;
  /// The assets under `roots` that have a golden and no longer exist. `found` are those that a search came to.
  std::vector<std::string> orphans(const std::vector<std::string>& roots, const std::vector<FoundFile>& found) const;

  /// The asset whose golden a file would be part of.
  std::optional<std::string> asset_of(const std::string& file) const;
  /// Whether a path is a submodule or a link that holds or leads to goldens.
  bool may_lie_behind(const std::string& path) const;

  /// Nothing if the asset is too damaged to have a snapshot. These throw UserError.
  std::optional<Stored> store(const std::string& asset_path, std::string_view kind, const Asset& asset,
                              const std::set<std::string_view>& judged_by) const;
  /// For such an asset: a golden that any change to its bytes fails.
  Stored store_digest(const std::string& asset_path, std::string_view kind, const std::string& digest) const;
  void remove(const std::string& asset_path) const;
  /// Removes what a killed run left behind.
  void sweep() const;

 private:
  void keep_pictures(const std::string& asset_path, Json& summary, std::string& bulk) const;
  Stored write(const std::string& asset_path, Json summary, const std::string& bulk) const;
  void sweep(const std::string& folder) const;
  std::string stem_at(const std::string& place) const;
  /// The asset that the golden at a place stands for, though its name may now differ in letter case or Unicode form.
  std::string asset_at(const std::string& place) const;
  /// Where its golden is written, and where it is read from.
  std::string own_stem(const io::Source& source, const std::string& asset_path) const;
  std::string stem_for(const io::Source& source, const std::string& asset_path) const;
  std::optional<std::string> bulk_named_by(const std::string& stem) const;
  void collect(const std::string& place, std::vector<std::string>& places) const;

  const Workspace& workspace_;
  std::string folder_;
  std::string real_root_;
  std::string real_folder_;
  std::shared_ptr<const io::Spellings> spellings_;
};

}  // namespace animaudit::runner
