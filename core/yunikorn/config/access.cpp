// YuniKorn v1.9.0: pkg/common/security/acl.go, pkg/common/configs/configvalidator.go and
// pkg/scheduler/placement/filter.go.
#include "core/yunikorn/config/access.h"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <regex>

#include "core/model/text.h"

namespace fairground::yunikorn {
namespace {

// The library's matcher recurses, and Kubernetes' names are shorter.
constexpr std::size_t longestMatched = 256;

bool madeOf(std::string_view name, std::string_view signs) {
  return !name.empty() &&
         std::ranges::all_of(name, [&](char c) { return (c > 0 && std::isalnum(c) != 0) || signs.contains(c); });
}

bool isIdentity(std::string_view name, std::string_view signs, bool mayEndInDollar) {
  if (mayEndInDollar && name.ends_with('$')) name.remove_suffix(1);
  return madeOf(name, signs) && (name[0] == '_' || std::isalpha(name[0]) != 0);
}

bool looksLikePattern(const Names& list) {
  return list.size() == 1 && list[0].find_first_of("^$*+?()[{}|") != std::string::npos;
}

}  // namespace

bool isQueueName(std::string_view name) { return name.size() <= 64 && madeOf(name, "_:#/@-"); }
bool isUserName(std::string_view name) { return isIdentity(name, ":#/_.@-", true); }
bool isGroupName(std::string_view name) { return isIdentity(name, ":_.-", false); }

// An ACL takes fewer signs in names than the rest of the configuration, and skips names with others.
bool grants(std::string_view acl, const User& user) {
  const std::size_t gap = acl.find(' ');
  const std::string_view users = acl.substr(0, gap);
  const std::string_view groups = gap == std::string_view::npos ? "" : acl.substr(gap + 1);
  if (users == "*" || groups == "*") return true;
  const auto lists = [](std::string_view list, std::string_view name) {
    return std::ranges::count(split(list, ','), name) > 0;
  };
  const auto listsGroup = [&](const std::string& name) { return isIdentity(name, "_-", false) && lists(groups, name); };
  return (isIdentity(user.name, "_.@-", true) && lists(users, user.name)) ||
         std::ranges::any_of(user.groups, listsGroup);
}

Pattern patternOf(const Names& list) {
  if (!looksLikePattern(list) || list[0].size() > longestMatched) return nullptr;
  try {
    const auto expression = std::make_shared<const std::regex>(list[0]);
    return [expression](const std::string& name) {
      return std::regex_search(name.substr(0, longestMatched), *expression);
    };
  } catch (const std::regex_error&) {
    return nullptr;
  }
}

bool allows(const Filter& filter, const User& user) {
  const auto names = [](const Names& list, const Pattern& pattern, const std::string& name, bool valid) {
    return pattern ? pattern(name) : valid && std::ranges::count(list, name) > 0;
  };
  const bool named = (filter.users.empty() && filter.groups.empty()) ||
                     names(filter.users, filter.userPattern, user.name, isUserName(user.name)) ||
                     std::ranges::any_of(user.groups, [&](const std::string& group) {
                       return names(filter.groups, filter.groupPattern, group, isGroupName(group));
                     });
  return named == (filter.type != "deny");  // "Deny" passes validation, and allows
}

}  // namespace fairground::yunikorn
