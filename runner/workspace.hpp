#pragma once

#include <string>
#include <vector>

#include "oracles/android/package.hpp"
#include "oracles/asset/format.hpp"
#include "oracles/io/source.hpp"
#include "runner/commands.hpp"
#include "runner/config.hpp"

namespace animaudit::runner {

/// What every command starts from: the files, and the configuration with the command line laid over it.
class Workspace {
 public:
  /// Throws UserError.
  explicit Workspace(const Options& options);
  /// With no command line.
  Workspace(Config config, const io::Source& files);
  /// The same settings over other files, such as those of a git revision.
  Workspace(const Workspace& settings, const io::Source& files);

  const io::Source& source() const { return source_; }
  const Config& config() const { return config_; }
  const checks::Policy& policy() const { return config_.policy; }
  std::size_t jobs() const { return jobs_; }

  /// A path as the user wrote it, in the form that reports use: relative to the working directory.
  std::string normalise(const std::string& path) const;
  /// The paths named, or else the project's.
  std::vector<std::string> roots(const std::vector<std::string>& named) const;
  bool is_in_project(const std::string& path) const;
  /// The inverse of Policy::in_project.
  std::string from_project(const std::string& place) const;
  LoadOptions load_options(const std::string& path) const;
  /// The folder within which a file may name others.
  std::string tree_of(const std::string& path) const;
  /// Stands for the version, the configuration and each flag that bears on an asset's findings.
  std::string settings_digest() const;

 private:
  std::string find_config() const;
  void apply_gate_flags(const Options& options);
  void borrow_motion(const Options& options);

  io::DiskSource disk_;
  std::string working_directory_;
  android::PackageSource source_{disk_};
  Config config_;
  std::size_t jobs_ = 1;
  std::vector<std::string> trees_;  ///< the project, then the folders that were named
  std::shared_ptr<const skin::Borrowed> borrowed_;
  std::vector<double> betas_;
  std::string settings_;
};

}  // namespace animaudit::runner
