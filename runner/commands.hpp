#pragma once

// Each command returns its exit status, and throws UserError when it cannot run.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/asset.hpp"

namespace animaudit::runner {

/// The parsed command line. An empty value leaves the choice to the configuration.
struct Options {  // NOLINT(clang-analyzer-optin.performance.Padding): there is one, and its fields go by command
  std::vector<std::string> paths;
  std::string config;
  std::string profile;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;
  std::size_t jobs = 0;
  std::string format = "text";
  std::vector<std::string> reports;
  std::string colour = "auto";
  bool verbose = false;
  bool junit_files = false;

  std::string baseline;
  std::string write_baseline;
  bool prune_baseline = false;
  bool no_baseline = false;
  std::optional<std::string> since;
  bool changed = false;
  std::vector<std::string> changed_files;
  std::string cache;
  bool no_cache = false;
  std::string shard;
  std::string against;
  bool git = false;

  std::string contract = "same";
  bool force = false;
  bool json = false;
  std::string round_trip;
  SampleRequest sample;
  std::string contract_from;
  std::string contract_for;
  std::string gestures_from;
  bool dashboard = false;
  std::string rule;
  std::string out;
  std::string contacts;
  std::vector<std::string> contact_order;
  std::string to;
  std::size_t every = 1;
  std::size_t multiple_of = 0;
  std::string repair;
  std::string motion;
  std::string motion_clip;
  std::vector<std::string> joint_map;
  std::vector<double> betas;
  bool deformation = false;
  std::size_t steps = 25;
};

int check(const Options& options);
int view(const Options& options);
int diff(const Options& options);
int bless(const Options& options);
int inspect(const Options& options);
int sample(const Options& options);
int convert(const Options& options);
int derive(const Options& options);
int merge(const Options& options);
int textconv(const Options& options);
int init(const Options& options);
int init_git(const Options& options);
int init_gestures(const Options& options);
int rules(const Options& options);
int explain(const Options& options);

}  // namespace animaudit::runner
