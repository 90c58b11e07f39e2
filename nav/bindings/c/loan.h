// Owns the strings and arrays that a result points to, for as long as the caller may read them.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace flownav::c_api {

// Nothing that it holds moves, even when the loan does.
class Loan {
 public:
  template <class T>
  T& Keep(T value) {
    auto kept = std::make_shared<T>(std::move(value));
    kept_.push_back(kept);
    return *kept;
  }

  const char* Text(const std::string& text) { return text.empty() ? "" : Keep(text).c_str(); }

  // An array of `convert(item)` for each item.
  template <class Items, class Convert>
  auto List(const Items& items, Convert convert) {
    std::vector<std::decay_t<decltype(convert(*items.begin()))>> list;
    list.reserve(items.size());
    for (const auto& item : items) list.push_back(convert(item));
    return list.empty() ? nullptr : Keep(std::move(list)).data();
  }

 private:
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace flownav::c_api
