#pragma once

// The view of all that is left of a file once its other views have taken what they compare by meaning.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/numbers.hpp"
#include "oracles/asset/residue.hpp"

namespace animaudit {

struct FileResidue {
  Residue parts;
  /// Measurements, such as the depth of each landmark. A digest would take their rounding for a change.
  Numbers series;

  bool empty() const { return parts.empty() && series.arrays.empty(); }
  /// Adds itself to a golden's summary, and returns what goes at the front of the bulk.
  std::string write(Json& summary) const;
  /// Takes its part off the front of `bulk`. Nothing for a golden from before there was residue. Throws on damage.
  static std::optional<FileResidue> read(const Json& summary, std::string_view& bulk);
};

/// Gathers the values that a reader passes over frame after frame, each under the name of its field.
class SeriesBuilder {
 public:
  void add(const std::string& name, double value);
  void add_text(const std::string& name, std::string_view text);
  /// Each member of an object goes under a name of its own.
  void add_json(const std::string& name, const Json& value);
  FileResidue finish() const;

 private:
  struct Series {
    std::vector<double> values;
    std::string text;
  };
  Series& named(const std::string& name);

  std::map<std::string, Series> series_;
};

}  // namespace animaudit
