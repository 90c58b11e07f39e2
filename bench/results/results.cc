#include "bench/results/results.h"

#include <algorithm>
#include <cmath>

namespace flownav::bench {

double Figure::Mean() const {
  double logarithms = 0;
  for (const Value& each : values) logarithms += std::log(each.value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

const Figure::Value& Figure::Worst() const {
  const auto [least, most] = std::ranges::minmax_element(values, {}, &Value::value);
  return better == kHigher ? *least : *most;
}

std::optional<bool> Figure::Met() const {
  if (!target) return std::nullopt;
  const double value = judged == kByMean ? Mean() : Worst().value;
  return better == kHigher ? value >= *target : value <= *target;
}

const MapRecord* Results::FindMap(const std::string& name, int size) const {
  const auto found = std::ranges::find_if(
      maps, [&](const MapRecord& map) { return map.name == name && map.size == size; });
  return found == maps.end() ? nullptr : &*found;
}

const Measurement* Results::Find(const Measurement& like) const {
  const auto found = std::ranges::find_if(measurements, [&](const Measurement& each) {
    return each.size == like.size && each.quantity == like.quantity && each.map == like.map &&
           each.subject == like.subject;
  });
  return found == measurements.end() ? nullptr : &*found;
}

}  // namespace flownav::bench
