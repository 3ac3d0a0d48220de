#pragma once

// Keeps goldens as files.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/project.hpp"
#include "runner/audit/workspace.hpp"

namespace animaudit::runner {

/// A stored snapshot, read back.
class Golden final : public Viewable {
 public:
  Golden(AssetKind kind, std::unique_ptr<Viewable> snapshot) : kind_(std::move(kind)), snapshot_(std::move(snapshot)) {}
  explicit Golden(std::string damage) : state_{std::move(damage)} {}

  /// Whether it could be read, for the asset's audit.
  View state() const { return View::of(state_); }
  /// What to compare the asset with; nothing if it is damaged.
  Views views() const override;

 private:
  checks::GoldenState state_;
  AssetKind kind_;
  std::unique_ptr<Viewable> snapshot_;
};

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
  /// The assets under `roots` that have a golden and no longer exist.
  std::vector<std::string> orphans(const std::vector<std::string>& roots) const;

  /// The asset whose golden a file would be part of.
  std::optional<std::string> asset_of(const std::string& file) const;

  /// Nothing if the asset is too damaged to have a snapshot. These two throw UserError.
  std::optional<Stored> store(const std::string& asset_path, std::string_view kind, const Asset& asset) const;
  void remove(const std::string& asset_path) const;

 private:
  std::string stem_for(const io::Source& source, const std::string& asset_path) const;
  std::optional<std::string> bulk_named_by(const std::string& stem) const;
  void collect(const std::string& place, std::vector<std::string>& places) const;

  const Workspace& workspace_;
  std::string folder_;
  std::string real_root_;
};

}  // namespace animaudit::runner
