#include "ilp/core/folds.hpp"

#include <algorithm>

namespace tacit::ilp {

std::vector<std::size_t> deal(std::span<const Card> cards, std::size_t folds) {
    std::vector<Card> deck(cards.begin(), cards.end());
    std::ranges::sort(deck);
    deck.erase(std::unique(deck.begin(), deck.end()), deck.end());
    std::vector<std::size_t> dealt;
    for (const Card& card : cards)
        dealt.push_back((std::ranges::lower_bound(deck, card) - deck.begin()) % folds);
    return dealt;
}

}  // namespace tacit::ilp
