#pragma once

#include "core/yunikorn/config/config.h"

// Who is who, and who may do what.
namespace fairground::yunikorn {

struct User {
  std::string name;
  Names groups;
  bool operator==(const User&) const = default;
};

bool isQueueName(std::string_view name);
bool isUserName(std::string_view name);
bool isGroupName(std::string_view name);

// Whether an ACL, "user1,user2 group1,group2", lets this user in.
bool grants(std::string_view acl, const User& user);

// Empty unless the list is one regular expression that can be read.
Pattern patternOf(const Names& list);

bool allows(const Filter& filter, const User& user);

}  // namespace fairground::yunikorn
