#pragma once

#include "ilp/top_down/atoms.hpp"
#include "ilp/top_down/incumbent.hpp"
#include "ilp/top_down/language.hpp"

namespace tacit::ilp {

struct SearchState;

/// The work that a search has done, in look-ups, and whether it may do more.
class Effort {
public:
    explicit Effort(const SearchState& state) : state_(state) {}

    void spend(std::size_t work) { own_ += work; }
    [[nodiscard]] std::size_t spent() const;

    /// Tells of progress now and then. Once work, time or memory has run out, it stays so.
    [[nodiscard]] bool is_over();
    /// Which has.
    [[nodiscard]] std::optional<Ending> ending() const { return ending_; }

    /// The work after which to stop.
    std::function<std::size_t()> limit;
    std::function<std::string()> status;

private:
    const SearchState& state_;
    std::size_t own_ = 0;
    std::size_t next_poll_ = 0;
    std::optional<Ending> ending_;
};

/// What the complete searches for one predicate share.
struct SearchState {
    /// It tries so many `constants` in a mode. A search for a part of the `whole` one's definition
    /// shares its relations and its effort.
    SearchState(std::span<const Target> targets, std::span<const Term> good,
                std::span<const Term> bad, Session shared, std::size_t constants,
                SearchState* whole = nullptr);
    SearchState(const SearchState&) = delete;
    SearchState& operator=(const SearchState&) = delete;

    const Session session;
    /// Shuffled.
    std::vector<Term> positives;
    std::vector<Term> negatives;
    /// With no negatives, a sample of the other instances of the heads.
    Unlabelled unlabelled;
    Relations own_relations;
    Relations& relations;
    Room room;
    /// One for each target.
    std::deque<Language> languages;
    Objective objective;
    Incumbent best;
    Effort own_effort;
    Effort& effort;
};

}  // namespace tacit::ilp
