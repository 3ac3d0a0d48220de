#pragma once

// A format's list of the fields that need not be residue.

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "oracles/asset/residue.hpp"

namespace animaudit {

/// Reads a `tables/fields.tsv`. Each row names a kind of owner, some of its fields, and their treatment: `compared` by
/// meaning elsewhere, `inert`, or else the JSON of the default that a writer may leave out. A field within another is
/// written with dots, and lists play no part in its name. A name that ends in `*` stands for all that begin so.
class FieldTable {
 public:
  explicit FieldTable(std::string_view tsv);

  /// Whether the field is compared by meaning or inert.
  bool accounts_for(std::string_view owner, std::string_view field) const;

  /// Turns a value that points at something else into what it points at. `key` is that of the member that holds it.
  using Resolver = std::function<Json(const std::string& key, const Json& value)>;

  /// What is left of `object` without the fields that are accounted for or at their default. Null if nothing is.
  Json rest_of(std::string_view owner, const Json& object, const Resolver& resolve = {}) const;
  /// Adds that to `residue`, under `place`.
  void add_rest(std::string_view owner, const Json& object, Residue& residue, const std::string& place = {},
                const Resolver& resolve = {}) const;

 private:
  struct Entry {
    bool is_accounted_for = false;
    std::string_view fallback;
    std::map<std::string_view, Entry> members;

    /// Null if the table has no such member.
    const Entry* find(std::string_view name) const;
  };
  static Json rest_of(const Entry* entry, const Json& value, const Resolver& resolve);

  Entry owners_;
};

}  // namespace animaudit
