#pragma once

#include "core/yunikorn/catalog.h"

namespace fairground::yunikorn {

// The full key of one of YuniKorn's labels or annotations.
std::string ownKey(std::string_view name);

std::string applicationIdOf(const PodTemplate& pod, std::string_view space);

// What a pod asks for, in YuniKorn's units.
Resources sizeOf(const PodSpec& spec);

// Fills in the catalog's traits and gangs, and adds the gangs' placeholders to the world.
void describePods(World& world, Catalog& catalog, const QueuePaths& paths);

}  // namespace fairground::yunikorn
