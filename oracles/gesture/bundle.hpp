#pragma once

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"
#include "oracles/formats/rive/document.hpp"
#include "oracles/gesture/fidelity.hpp"
#include "oracles/gesture/likeness.hpp"
#include "oracles/gesture/setup.hpp"

// A folder that the gesture pipeline made for one character, and its views.
namespace animaudit::gesture {

extern const Format format;

struct Syntax : Diagnostics {};

/// What a pipeline decided. It is all that a diff or a golden needs, and only the fidelity depends on the inputs.
struct Decisions {
  std::string character;
  std::optional<Scaler> scaler;
  ByChannel<Magnitude> schema;
  ByChannel<Spec> specs;
  /// Absent from a golden that does not hold them.
  std::optional<ByChannel<Curve>> curves;
  /// By gesture. Empty unless the inputs and the export could be read.
  std::map<std::string, double> fidelity;
};

/// A bundle whose files and inputs could all be read.
struct Bundle {
  Residue residue;  ///< of the schema, the specs and the curves
  Decisions decisions;
  /// With the readings that the bundle is held to; see `choose_readings`.
  Inputs inputs;
  /// By the name of a file or an input, and "art" and "wired".
  std::map<std::string, std::string> paths;

  /// These are empty or null before wiring, unless the method needs the art.
  std::string art_bytes;
  std::string starter_bytes;
  std::unique_ptr<rive::Document> starter;
  std::unique_ptr<rive::Document> wired;
  /// Absent if the export lacks the manifest's artboard.
  std::optional<Rig> rig;
  ByChannel<Fidelity> fidelity;
  ByChannel<Likeness> likeness;

  const ByChannel<Curve>& curves() const { return *decisions.curves; }
};

}  // namespace animaudit::gesture
