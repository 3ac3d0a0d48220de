#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracles/formats/rive/scene.hpp"
#include "oracles/io/version.hpp"

// What each release of a runtime knows. For rive-android, that is known key by key.
namespace animaudit::rive {

/// The newest release in the table that begins with `prefix`, such as "9." or "".
std::optional<Version> newest_release(std::string_view prefix = "");

/// Something in a file that a release does not play.
struct Shortfall {
  enum class Effect : std::uint8_t {
    breaks_load,  ///< a key that it lacks is not in the table of contents either
    breaks_drawing,
    loses_feature,  ///< the vendor documents a later release for it
    loses_objects,
    loses_property,
    unknown_to_us  ///< no table has the key, so a newer editor made the file
  };

  Effect effect = Effect::loses_objects;
  std::string what;
  std::optional<Version> needs;
  std::size_t offset = 0;
};

/// A version between two rows of the table is taken for the earlier one.
std::vector<Shortfall> shortfalls(const File& file, const Scene& scene, Version version);

/// For the runtimes of which only the documented features are known. `runtime` is a column of tables/features.tsv.
std::vector<Shortfall> missing_features(const File& file, const Scene& scene, std::string_view runtime,
                                        Version version);

/// For one that the schema lacks: whether the editor is known to export it for itself alone.
bool is_never_read(Type type);
bool is_never_read(Key key);

}  // namespace animaudit::rive
