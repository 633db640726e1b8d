// Seeded knowledge, policies and requests.

import {Dice} from '../support/dice.mjs';

export const COLUMNS = ['subject', 'action', 'target', 'resource', 'purpose', 'time', 'lat', 'lon'];
const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** A name as Prolog spells it. */
function atom(name) {
    return /^[1-9]\d*$/.test(name) ? name : `'${name.replace(/['\\]/g, '\\$&')}'`;
}

/**
 * Knowledge about the names in `shape`, and rules over it. Shape has people, classes, resources,
 * purposes, zone, boxes, clocks and days.
 */
export class World {
    constructor(seed, shape) {
        Object.assign(this, shape, {dice: new Dice(seed)});
        this.cuboids = [0, 1, 2].map(number => `c${number}`);
    }

    knowledge() {
        const {dice, people, classes, resources} = this;
        const lines = [
            `time_zone('${this.zone}').`,
            'is_a(read, access). is_a(write, access).',
            'senior(X) :- level(X, Level), Level >= 2.',
            'above(X, Y) :- manages(X, Y).',
            'above(X, Z) :- manages(X, Y), above(Y, Z).',
            ':- dynamic team/2, skill/2, needs/2, level/2, manages/2.',
        ];
        const state = (name, ...names) => lines.push(`${name}(${names.map(atom).join(', ')}).`);
        classes.slice(1).forEach((name, last) => {
            state('is_a', name, classes[dice.chance(80) ? last : dice.below(last + 1)]);
        });
        people.forEach((name, index) => {
            state('is_a', name, dice.pick(classes));
            if (dice.chance(30)) state('is_a', name, dice.pick(classes));
            if (dice.chance(80)) state('level', name, String(1 + dice.below(3)));
            if (index > 0 && dice.chance(70)) state('manages', people[dice.below(index)], name);
            for (const skill of dice.some(['law', 'tax'], 60)) state('skill', name, skill);
        });
        for (const name of resources) {
            state('is_a', name, dice.pick(['record', 'secret']));
            for (const skill of dice.some(['law', 'tax'], 40)) state('needs', name, skill);
        }
        for (const name of [...people, ...resources]) {
            for (const team of dice.some(['red', 'blue'], 45)) state('team', name, team);
        }
        return lines.join('\n') + '\n';
    }

    cuboid(name) {
        const {dice} = this;
        const days = [dice.pick(this.days), ...dice.some(this.days, 50)];
        const [from, to] = [dice.pick(this.clocks.slice(0, -1)), dice.pick(this.clocks)];
        const where = dice.chance(70) ? `box(${dice.pick(this.boxes).join(', ')})` : 'anywhere';
        const when = `weekly([${DAYS.filter(day => days.includes(day))}], ${from}, ${to})`;
        return `cuboid(${name}, ${where}, ${dice.chance(70) ? when : 'always'}).`;
    }

    condition() {
        const {dice} = this;
        const [person, other] = [0, 1].map(() => atom(dice.pick(this.people)));
        const simple = () =>
            dice.pick([
                `is_a(S, ${atom(dice.pick(this.classes))})`,
                `is_a(${dice.pick(['S', 'T'])}, ${atom(dice.pick(this.classes))})`,
                `is_a(R, ${dice.pick(['record', 'secret'])})`,
                'is_a(A, access)',
                `member(S, [${person}, ${other}])`,
                `team(${dice.pick(['S', 'R'])}, ${dice.pick(['red', 'blue'])})`,
                'senior(S)',
                `absent(${dice.pick(['S', 'T', 'R'])})`,
                'manages(S, T)',
                `inside(C, ${dice.pick(this.cuboids)})`,
                `inside(C, ${dice.pick(this.cuboids)})`,
            ]);
        if (dice.chance(50)) return simple();
        return dice.pick([
            `\\+ ${simple()}`,
            `\\+ ${simple()}`,
            `( ${simple()} ; ${simple()} )`,
            `S \\= ${person}`,
            dice.pick(['S = T', 'S \\= T']),
            'team(S, Team), team(R, Team)',
            'forall(needs(R, Skill), skill(S, Skill))',
            'above(S, T)',
            `\\+ member(S, [${person}, ${other}])`,
            `is_a(S, Class), member(Class, [${atom(dice.pick(this.classes))}, ${person}])`,
            'team(R, _)',
        ]);
    }

    rule() {
        const {dice} = this;
        const effect = dice.chance(70) ? 'allow' : 'deny';
        const length = 1 + dice.below(2) + (effect === 'deny' ? dice.below(2) : 0);
        const body = Array.from({length}, () => this.condition()).join(', ');
        const field = (variable, names) => {
            if (new RegExp(`\\b${variable}\\b`).test(body)) return variable;
            return names && dice.chance(20) ? atom(dice.pick(names)) : '_';
        };
        const fields = [
            field('S', this.people),
            field('A', ['read', 'write']),
            field('T'),
            field('R', this.resources),
            field('P', this.purposes),
            field('C'),
        ];
        return `policy(${effect}, ${fields.join(', ')}) :- ${body}.`;
    }

    /** A clause to a line: the cuboids, and then the rules. */
    policy(rules) {
        const cuboids = this.cuboids.map(name => this.cuboid(name));
        return [...cuboids, ...Array.from({length: rules}, () => this.rule())];
    }
}

export function table(requests) {
    const cell = value => `"${String(value ?? '').replaceAll('"', '""')}"`;
    // A row needs one cell that is not empty.
    const carried = [...new Set(requests.flatMap(({attributes}) => Object.keys(attributes ?? {})))];
    const rows = requests.map(request => [
        ...COLUMNS.map(name => cell(request[name])),
        ...carried.map(name => cell(request.attributes?.[name])),
        'x',
    ]);
    return [[...COLUMNS, ...carried, 'rule'], ...rows].join('\n') + '\n';
}

/** Whether tacit allows each request of requests.csv. */
export function allowed(sandbox, ...files) {
    const {stdout} = sandbox.tacit(
        'decide',
        ...files.flatMap(file => ['--kb', file]),
        'requests.csv',
    );
    const rows = stdout.trimEnd().split('\n').slice(1);
    return rows.map(row => /,allow,[^,]*$/.test(row));
}
