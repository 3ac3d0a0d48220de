#pragma once

// Offers a motion to the rules.

#include <optional>
#include <string>

#include "oracles/asset/metric.hpp"
#include "oracles/asset/view.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// The two stages of one motion, as every format offers them to rules: as written, and as a Clip if it is sound.
class MotionViews {
 public:
  /// `motion` outlives this. `objection` is a reason, known to the reader, why it does not play as meant.
  explicit MotionViews(const Motion& motion, std::optional<std::string> objection = std::nullopt);

  static Views missing(const std::string& why_not);
  Views views() const;
  const Clip* clip() const { return clip_ ? &*clip_ : nullptr; }
  const Metrics& metrics() const;
  /// For a snapshot, whose figures were measured before its poses were rounded.
  void set_metrics(Metrics metrics) { metrics_ = std::move(metrics); }

 private:
  const Motion& motion_;
  std::optional<std::string> objection_;
  std::optional<Clip> clip_;
  mutable std::optional<Metrics> metrics_;
};

}  // namespace animaudit::motion
