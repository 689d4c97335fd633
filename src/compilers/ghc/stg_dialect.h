#pragma once

#include <array>
#include <string_view>

#include "compilers/ghc/stg_syntax.h"
#include "irlog/dialect.h"

namespace irlog::ghc {

/// Ends the name of each STG binding, so that `-f NAME` goes on meaning the Core function.
inline constexpr std::string_view stg_suffix = ".stg";

/// As `-dstg-stats` spells and orders them.
inline constexpr std::array<std::string_view, 15> stg_counters{
    "Literals",
    "Applications",
    "ConstructorApps",
    "PrimitiveApps",
    "LetNoEscapes",
    "StgCases",
    "FreeVariables",
    "ConstructorBinds_Nested",
    "ConstructorBinds_Top",
    "ReEntrantBindsBinds_Nested",
    "ReEntrantBinds_Top",
    "SingleEntryBinds_Nested",
    "SingleEntryBinds_Top",
    "UpdatableBinds_Nested",
    "UpdatableBinds_Top",
};

[[nodiscard]] StgForm form_of(const History& history, NodeIndex node);

/// `ghc-stg`: GHC's final STG, without types. A size has the counters that are not zero.
[[nodiscard]] const Dialect& stg_dialect();

}  // namespace irlog::ghc
