#include "oracles/asset/metric_json.hpp"

#include "oracles/io/json.hpp"

namespace animaudit {

Json metrics_to_json(const Metrics& metrics) {
  Json json = Json::object();
  for (const Metric& metric : metrics) json[metric.name] = metric.value;
  return json;
}

Metrics metrics_from_json(const Json& json) {
  Metrics metrics;
  for (const auto& item : json.items())
    if (item.value().is_number()) metrics.push_back({.name = item.key(), .value = item.value().get<double>()});
  return metrics;
}

}  // namespace animaudit
