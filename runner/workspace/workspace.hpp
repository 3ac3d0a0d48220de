#pragma once

// The files and the settings of one run.

#include <memory>
#include <string>
#include <vector>

#include "oracles/formats.hpp"
#include "oracles/io/source.hpp"
#include "oracles/packages.hpp"
#include "runner/workspace/config.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

/// What every audit starts from: the files, and the configuration with the request laid over it. Paths start at the
/// folder that `files` calls ".", which is the working directory here.
class Workspace {
 public:
  /// Throws UserError.
  Workspace(Request request, const io::Source& files);
  /// With a configuration that is read already.
  Workspace(Config config, const io::Source& files);
  /// The same settings over other files, such as those of a git revision.
  Workspace(const Workspace& settings, const io::Source& files);

  const io::Source& source() const { return *source_; }
  const Request& request() const { return request_; }
  const Config& config() const { return config_; }
  const checks::Policy& policy() const { return config_.policy; }
  std::size_t jobs() const { return jobs_; }
  /// Its files are those of a git commit, so git tracks them all.
  bool is_commit() const { return is_commit_; }
  void mark_as_commit() { is_commit_ = true; }

  /// Undoes the command line's choice of rules. Returns whether it had made one.
  bool select_every_rule();
  /// Lays a value over the configuration, for every asset.
  void set_rule_option(const std::string& rule, const std::string& key, const std::vector<std::string>& texts);
  /// Gives a format options that do not come from the configuration. `identity` must differ whenever they do, since
  /// the cache and shards go by it.
  template <class T>
  void set_format_options(T options, const std::string& identity) {
    config_.formats.set(std::make_shared<const T>(std::move(options)));
    settings_ += '\n' + identity;
  }
  /// Says that options were made from this file, so that a change to it calls for a whole run.
  void add_settings_file(const std::string& path) { settings_files_.push_back(path); }
  const std::vector<std::string>& settings_files() const { return settings_files_; }

  /// For what is written, or asked of git or the system, and so does not go through the source.
  std::string absolute(const std::string& path) const;
  /// A path as the user wrote it, in the form that reports use: relative to the working directory.
  std::string normalise(const std::string& typed) const;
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
  void lay_request_over_config();

  Request request_;
  std::unique_ptr<PackageSource> source_;
  std::string working_directory_;
  Config config_;
  std::size_t jobs_ = 1;
  bool is_commit_ = false;
  std::vector<std::string> trees_;  ///< the project, then the folders that were named
  std::string settings_;
  std::vector<std::string> settings_files_;
};

}  // namespace animaudit::runner
