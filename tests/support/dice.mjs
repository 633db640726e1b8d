/** Seeded choices. */
export class Dice {
    constructor(seed) {
        this.state = Math.imul(seed + 1, 0x9e3779b1);
    }

    below(count) {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        const mixed = Math.imul(this.state ^ (this.state >>> 15), 0x85ebca6b) >>> 0;
        return Math.floor((mixed / 2 ** 32) * count);
    }

    chance = percent => this.below(100) < percent;
    pick = items => items[this.below(items.length)];
    some = (items, percent) => items.filter(() => this.chance(percent));
}
