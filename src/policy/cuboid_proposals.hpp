#pragma once

#include "policy/evidence.hpp"
#include "policy/language.hpp"
#include "policy/learn.hpp"

namespace tacit::policy {

/// Gives the language its candidate cuboids: those that best separate the allowed cases from the
/// denied, for each subject and for each class of subjects with its members' decisions pooled.
void propose_cuboids(std::span<const Case> cases, Language& language, const LearnOptions& options);

}  // namespace tacit::policy
