#pragma once

// What every reader's result offers.

#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/file_residue.hpp"
#include "oracles/asset/metric.hpp"
#include "oracles/asset/view.hpp"
#include "oracles/io/json_fwd.hpp"

namespace animaudit {

/// An asset or a snapshot of one. Its views point into it, so it stays where it is.
class Viewable {
 public:
  Viewable() = default;
  Viewable(const Viewable&) = delete;
  Viewable& operator=(const Viewable&) = delete;
  virtual ~Viewable() = default;

  virtual Views views() const = 0;
};

struct SampleRequest {
  std::vector<double> frames;
  /// Names, or "#3" for a position; empty for the first.
  std::string artboard;
  std::string animation;
  std::vector<double> times;
  bool vertices = false;
  bool one_hot = false;  ///< each vertex follows only the joint that weighs most
};

/// What a reader made of a file, however damaged. For one thread at a time.
class Asset : public Viewable {
 public:
  /// Adds what `inspect --json` prints to `out`.
  virtual void describe(Json& out) const = 0;
  /// Adds what `git diff` should see of a binary file: enough that most changes show, and where.
  virtual void list_contents(Json& out) const { describe(out); }
  /// What `inspect` prints for a person.
  virtual std::string outline() const = 0;
  /// Adds what `sample` prints to `out`. Throws UserError.
  virtual void sample(const SampleRequest& request, Json& out) const = 0;
  /// Adds a golden's reviewable part to `summary` and returns its bulk; nothing if the asset is too damaged.
  virtual std::optional<std::string> snapshot(Json& summary) const = 0;
  /// Every part of the file that no view compares by meaning and that is not known to be inert. Asked for only with
  /// LoadOptions::is_compared.
  virtual FileResidue residue() const = 0;
};

}  // namespace animaudit
