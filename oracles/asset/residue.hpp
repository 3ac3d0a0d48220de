#pragma once

// What a reader neither compares by meaning nor knows to be inert. It is compared as it stands.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit {

/// Values by the name of their place, such as "material 'Skin': alphaMode". Their order and formatting play no part.
/// Small values are kept, so that a change can be told in full. Large ones are kept as digests.
class Residue {
 public:
  struct Change {
    std::string place;
    std::string before;  ///< empty if it is new
    std::string after;   ///< empty if it is gone

    /// "alphaMode went from 0 to 1"
    std::string in_words() const;
  };

  /// An object is added member by member. Several values may share a place.
  void add(const std::string& place, const Json& value);
  void add_bytes(const std::string& place, std::string_view bytes);
  /// Adds all of `other`, with `prefix` before each place.
  void absorb(const std::string& prefix, const Residue& other);

  bool empty() const { return parts_.empty(); }
  bool operator==(const Residue&) const = default;
  /// Whole numbers must be equal. Others may differ as a float does from the same number in six digits.
  std::vector<Change> changes_to(const Residue& after) const;

  Json stored() const;
  /// Throws on damage.
  static Residue restore(const Json& stored);

 private:
  void keep(const std::string& place, std::string value);

  std::map<std::string, std::vector<std::string>> parts_;  ///< each list is sorted
};

/// With sorted keys and with numbers rounded as a float would be, for a digest.
std::string canonical_text(const Json& value);
void append_canonical(std::string& text, double number);

/// The place of a member: after "material 'Skin':" it follows a space, and after another member a dot.
std::string member_place(const std::string& place, std::string_view key);

}  // namespace animaudit
