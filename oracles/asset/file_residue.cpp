#include "oracles/asset/file_residue.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit {

std::string FileResidue::write(Json& summary) const {
  summary["residue"] = parts.stored();
  return series.arrays.empty() ? "" : series.write(summary["series"]);
}

std::optional<FileResidue> FileResidue::read(const Json& summary, std::string_view& bulk) {
  if (!summary.contains("residue")) return std::nullopt;
  FileResidue residue{Residue::restore(summary["residue"])};
  if (summary.contains("series")) residue.series = Numbers::read(summary["series"], bulk);
  return residue;
}

SeriesBuilder::Series& SeriesBuilder::named(const std::string& name) {
  // A file may have a key of its own for every frame.
  constexpr std::size_t most_names = 2000;
  if (series_.size() < most_names || series_.contains(name)) return series_[name];
  Series& overflow = series_["the further fields"];
  overflow.text += name;
  return overflow;
}

void SeriesBuilder::add(const std::string& name, double value) { named(name).values.push_back(value); }

void SeriesBuilder::add_text(const std::string& name, std::string_view text) {
  // The count of the numbers so far keeps a text in its place among them.
  Series& series = named(name);
  series.text.append(std::to_string(series.values.size())).append(":").append(text).append("\n");
}

void SeriesBuilder::add_json(const std::string& name, const Json& value) {
  if (value.is_number() || value.is_null()) return add(name, value.is_null() ? NAN : value.get<double>());
  if (value.is_primitive()) return add_text(name, io::to_line(value));
  for (auto item = value.begin(); item != value.end(); ++item)
    add_json(value.is_object() ? member_place(name, item.key()) : name, *item);
}

FileResidue SeriesBuilder::finish() const {
  FileResidue residue;
  for (const auto& [name, series] : series_) {
    if (!series.text.empty()) residue.parts.add_bytes(name, series.text);
    if (std::all_of(series.values.begin(), series.values.end(), [](double value) { return std::isnan(value); }))
      continue;
    Numbers::Array& array =
        residue.series.arrays.emplace_back(Numbers::Array{unicode::printable(name), {series.values.size()}});
    array.origin = origin_for(series.values);
    array.values = floats_from(series.values, array.origin);
  }
  return residue;
}

}  // namespace animaudit
