// Each record lists its members once, for both the writer and the reader.
#include "bench/results/json_file.h"

#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "nav/levels/formats/json_document.h"

namespace flownav::bench {
namespace {

using Json = nlohmann::json;

constexpr int kResultsFormat = 1;
constexpr const char* kFormatKey = "flownav_bench";

template <class Record, class Visit>
void VisitMembers(Record& r, const Visit& visit) {
  using Type = std::remove_const_t<Record>;
#define FLOWNAV_MEMBER(name) visit(#name, r.name)
  if constexpr (std::same_as<Type, RunInfo>) {
    FLOWNAV_MEMBER(version), FLOWNAV_MEMBER(simulation_version), FLOWNAV_MEMBER(date);
    FLOWNAV_MEMBER(command), FLOWNAV_MEMBER(processor), FLOWNAV_MEMBER(cores);
    FLOWNAV_MEMBER(memory_gb), FLOWNAV_MEMBER(system), FLOWNAV_MEMBER(compiler);
    FLOWNAV_MEMBER(build), FLOWNAV_MEMBER(instruction_set), FLOWNAV_MEMBER(seed);
    FLOWNAV_MEMBER(seconds), FLOWNAV_MEMBER(peak_mb);
  } else if constexpr (std::same_as<Type, MapRecord>) {
    FLOWNAV_MEMBER(name), FLOWNAV_MEMBER(size), FLOWNAV_MEMBER(file);
    FLOWNAV_MEMBER(columns), FLOWNAV_MEMBER(rows), FLOWNAV_MEMBER(hash);
  } else if constexpr (std::same_as<Type, Measurement>) {
    FLOWNAV_MEMBER(quantity), FLOWNAV_MEMBER(map), FLOWNAV_MEMBER(size), FLOWNAV_MEMBER(subject);
    FLOWNAV_MEMBER(value), FLOWNAV_MEMBER(unit), FLOWNAV_MEMBER(rounds), FLOWNAV_MEMBER(hash);
  } else if constexpr (std::same_as<Type, SceneRecord>) {
    FLOWNAV_MEMBER(name), FLOWNAV_MEMBER(hash), FLOWNAV_MEMBER(details);
  } else if constexpr (std::same_as<Type, Figure::Value>) {
    FLOWNAV_MEMBER(where), FLOWNAV_MEMBER(value);
  } else if constexpr (std::same_as<Type, Figure>) {
    FLOWNAV_MEMBER(label), FLOWNAV_MEMBER(better), FLOWNAV_MEMBER(judged);
    FLOWNAV_MEMBER(target), FLOWNAV_MEMBER(values);
  } else if constexpr (std::same_as<Type, Trace>) {
    FLOWNAV_MEMBER(plot), FLOWNAV_MEMBER(name), FLOWNAV_MEMBER(values);
  } else if constexpr (std::same_as<Type, Omission>) {
    FLOWNAV_MEMBER(what), FLOWNAV_MEMBER(why), FLOWNAV_MEMBER(where);
  } else {
    static_assert(std::same_as<Type, Results>);
    FLOWNAV_MEMBER(run), FLOWNAV_MEMBER(maps), FLOWNAV_MEMBER(measurements);
    FLOWNAV_MEMBER(scenes), FLOWNAV_MEMBER(figures), FLOWNAV_MEMBER(traces);
    FLOWNAV_MEMBER(left_out), FLOWNAV_MEMBER(wrong);
  }
#undef FLOWNAV_MEMBER
}

constexpr std::array<const char*, 2> WordsFor(Figure::Better) { return {"higher", "lower"}; }
constexpr std::array<const char*, 2> WordsFor(Figure::Judged) { return {"mean", "worst"}; }

template <class Value>
concept List = std::same_as<Value, std::vector<typename Value::value_type>>;
using Details = decltype(SceneRecord::details);

template <class Value>
Json ToJson(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return WordsFor(value)[value];
  } else if constexpr (std::same_as<Value, std::optional<double>>) {
    return value ? Json(*value) : Json();
  } else if constexpr (List<Value>) {
    Json list = Json::array();
    for (const auto& each : value) list.push_back(ToJson(each));
    return list;
  } else if constexpr (std::is_aggregate_v<Value>) {
    Json object;
    VisitMembers(value, [&](const char* key, const auto& member) { object[key] = ToJson(member); });
    if constexpr (std::same_as<Value, Figure>) {
      object["mean"] = value.Mean();
      object["met"] = value.Met() ? Json(*value.Met()) : Json();
    }
    return object;
  } else {
    return value;
  }
}

void Expect(bool ok, const std::string& path, std::string_view wanted) {
  if (!ok) throw std::invalid_argument(absl::StrCat(path, ": expected ", std::string(wanted)));
}

// Throws std::invalid_argument. `path` names `json` within the file.
template <class Value>
void FromJson(const Json& json, const std::string& path, Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    const auto [first, second] = WordsFor(value);
    Expect(json == first || json == second, path, absl::StrCat(first, " or ", second));
    value = static_cast<Value>(json == second);
  } else if constexpr (std::same_as<Value, std::optional<double>>) {
    if (!json.is_null()) FromJson(json, path, value.emplace());
  } else if constexpr (List<Value>) {
    Expect(json.is_array(), path, "an array");
    for (const Json& each : json) {
      const std::string place = absl::StrCat(path, "[", value.size(), "]");
      FromJson(each, place, value.emplace_back());
    }
  } else if constexpr (std::same_as<Value, Details>) {
    Expect(json.is_object(), path, "an object");
    for (const auto& item : json.items()) {
      FromJson(item.value(), absl::StrCat(path, ".", item.key()), value[item.key()]);
    }
  } else if constexpr (std::is_aggregate_v<Value>) {
    Expect(json.is_object(), path, "an object");
    VisitMembers(value, [&](const char* key, auto& member) {
      const std::string place = path.empty() ? key : absl::StrCat(path, ".", key);
      if (!json.contains(key)) throw std::invalid_argument(place + " is missing");
      FromJson(json[key], place, member);
    });
    if constexpr (std::same_as<Value, Figure>) {
      Expect(!value.values.empty(), path + ".values", "at least one");
    } else if constexpr (std::same_as<Value, Measurement> || std::same_as<Value, Figure::Value>) {
      Expect(value.value >= 0, path + ".value", "0 or more");
    }
  } else {
    if constexpr (std::same_as<Value, std::string>) {
      Expect(json.is_string(), path, "a string");
    } else if constexpr (std::same_as<Value, bool>) {
      Expect(json.is_boolean(), path, "true or false");
    } else if constexpr (std::is_integral_v<Value>) {
      constexpr uint64_t kMost = std::numeric_limits<Value>::max();
      Expect(json.is_number_unsigned() && json.get<uint64_t>() <= kMost, path,
             absl::StrCat("a whole number from 0 to ", kMost));
    } else {
      Expect(json.is_number(), path, "a number");
    }
    json.get_to(value);
  }
}

}  // namespace

std::string FormatResults(const Results& results) {
  Json json = ToJson(results);
  json[kFormatKey] = kResultsFormat;
  // A file's name need not be UTF-8.
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

absl::StatusOr<Results> ParseResults(std::string_view text, std::string_view file) {
  const absl::StatusOr<Json> document = formats::ParseJsonFile(text, file);
  if (!document.ok()) return document.status();
  const Json& json = *document;
  const auto refuse = [&](const std::string& cause) {
    return absl::InvalidArgumentError(std::string(file) + ": " + cause);
  };
  if (!json.contains(kFormatKey)) {
    return refuse("this is not a file of results: it has no key \"flownav_bench\"");
  }
  Results results;
  try {
    int format = 0;
    FromJson(json[kFormatKey], kFormatKey, format);
    if (format != kResultsFormat) {
      return refuse(absl::StrCat("its format is ", format, ", but this reads ", kResultsFormat));
    }
    FromJson(json, "", results);
  } catch (const std::invalid_argument& error) {
    return refuse(error.what());
  }
  for (size_t i = 0; i < results.measurements.size(); ++i) {
    if (results.Find(results.measurements[i]) != &results.measurements[i]) {
      return refuse(absl::StrCat("measurements[", i, "] repeats an earlier one"));
    }
  }
  return results;
}

}  // namespace flownav::bench
