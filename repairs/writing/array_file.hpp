#pragma once

// Changes numbers in an .npy or an .npz.

#include "oracles/io/array.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

/// Throws Refusal for a file that it could not write back whole.
class ArrayFile {
 public:
  explicit ArrayFile(const Job& job);

  static bool is_one(const std::string& path);
  /// Whether it holds floats in the order and the form that `set` writes.
  static bool can_set(const npy::Array& array);
  /// And its numbers can be set.
  static bool has_a_row_for_each_frame(const npy::Array& array, std::size_t frames);
  static void set(npy::Array& array, std::size_t position, double value);
  Edit finish() const;

  npy::Arrays arrays;

 private:
  const Job& job_;
};

}  // namespace animaudit::repairs
