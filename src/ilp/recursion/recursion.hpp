#pragma once

#include <set>

#include "ilp/recursion/program_tester.hpp"
#include "ilp/top_down/enumerate.hpp"

namespace tacit::ilp {

/// The search for a recursive definition. It pairs every recursive clause with every base case,
/// the short ones first, and adds further clauses to the pairs that explain some of the examples.
class Recursion {
public:
    /// The clauses, which do not call themselves, may serve as base cases.
    Recursion(SearchState& state, std::span<const Term> clauses);

    /// Goes on for about so many look-ups.
    void advance(std::size_t work);
    [[nodiscard]] bool is_finished() const { return finished_; }

private:
    struct Bases {
        ProgramBatch batch;
        ProgramTester::Results alone;
    };
    /// The batches of the base cases with one number of goals.
    struct Shelf {
        std::deque<Bases> batches;
        std::deque<std::vector<Term>> waiting;
        std::size_t next = 0;
    };
    /// The recursive clauses with one number of goals that make calls and come to an end.
    struct Steps {
        std::vector<Term> clauses;
        std::size_t next = 0;
    };
    /// The pairs of a step and a base case with so many goals each.
    struct Cell {
        std::size_t step_goals;
        std::size_t base_goals;
        std::size_t step = 0;
        std::size_t batch = 0;
        std::size_t work = 0;
    };
    /// Seeds to which each clause with so many goals is being added.
    struct Growth {
        ProgramBatch batch;
        ProgramTester::Results alone;
        std::size_t goals = 1;
        std::size_t next = 0;
    };
    struct Sown : Seed {
        /// The goals of the longest clauses that it has been tried with.
        std::size_t grown_to = 0;
    };

    [[nodiscard]] std::vector<Term> sample_calls();
    [[nodiscard]] Bases* bases(std::size_t goals, std::size_t number);
    /// Looks a little further for the next step with so many goals. False if there is none.
    bool seek_step(std::size_t goals);
    [[nodiscard]] std::size_t most_clauses() const;

    /// False once the cell is done.
    bool pair(Cell& cell);
    void finish(Cell cell);
    void tune_best();
    void sow(std::vector<Seed> seeds);
    /// False if no seed is waiting.
    bool start_growth();
    void add_bases(const Seed& seed, std::size_t goals);
    void grow();

    SearchState& state_;
    ProgramTester tester_;
    ClauseEnumerator enumerator_;
    std::array<Shelf, max_goals + 1> shelves_;
    std::array<Steps, max_goals + 1> steps_;

    std::vector<Cell> open_;
    std::set<std::pair<std::size_t, std::size_t>> done_;
    /// The most goals of a step in a finished cell.
    std::size_t longest_step_ = 0;

    /// By their covers, the shortest first.
    std::map<std::uint64_t, std::vector<Sown>> seeds_;
    std::optional<Growth> growth_;
    /// For each price, the greatest merit of a seed whose thresholds have been tuned.
    std::map<double, int> tuned_merits_;
    std::size_t tuned_changes_ = 0;
    std::size_t pairing_work_ = 0;
    std::size_t growing_work_ = 0;
    bool finished_ = false;
};

}  // namespace tacit::ilp
