#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

// numpy's arrays.
namespace animaudit::npy {

using Shape = std::vector<std::size_t>;

class SyntaxError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Array {
  std::string name;
  Shape shape;
  char kind = 'f';  ///< numpy's letter; V for a structured type, and O for one whose `data` is a pickle
  std::size_t item_size = 8;
  bool is_big_endian = false;
  bool is_fortran = false;
  std::string data;
  std::string digest;  ///< of a structured array, which has no `data`

  static Array of(std::string name, Shape shape, const std::vector<double>& values, char kind = 'f');
  static Array of(std::string name, const std::vector<std::string>& texts);

  bool is_numeric() const {
    return (kind == 'f' && item_size >= 2 && item_size <= 8) ||
           ((kind == 'i' || kind == 'u' || kind == 'b') && item_size <= 8);
  }
  bool is_text() const { return kind == 'S' || kind == 'U'; }
  std::size_t size() const { return item_size > 0 ? data.size() / item_size : 0; }
  /// "float64", "str", "object" and so on.
  std::string dtype() const;

  /// Of a numeric array, by its position in the file.
  double stored(std::size_t position) const;
  /// In C order; empty unless the array is numeric, or text.
  std::vector<double> values() const;
  std::vector<double> values(std::size_t first, std::size_t count) const;
  std::vector<float> floats() const;
  std::vector<std::string> texts() const;
};

using Arrays = std::vector<Array>;

const Array* find_array(const Arrays& arrays, std::string_view name);

}  // namespace animaudit::npy
