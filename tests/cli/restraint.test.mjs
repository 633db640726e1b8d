// Suggestions keep to their evidence and to the owner's places, and nothing recorded is lost.

import assert from 'node:assert/strict';
import {chmodSync, chownSync, statSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';
import {root, Sandbox} from '../support/program.mjs';

const SPOTS = {
    clinic: [52.358, 4.918],
    home: [52.373, 4.862],
    cafe: [52.381, 4.881],
    between: [52.377, 4.871],
    london: [51.507, -0.12],
};
const cuboid = name => {
    const [lat, lon] = SPOTS[name];
    const edges = [lat - 0.001, lon - 0.002, lat + 0.001, lon + 0.002].map(edge => edge.toFixed(3));
    return `cuboid(${name}, box(${edges.join(', ')}), always).\n`;
};
const PLACES = ['clinic', 'home', 'cafe'].map(cuboid).join('');

class Owner extends Sandbox {
    constructor(policy = '') {
        super();
        this.tacit('init', 'w');
        this.write('w/policy.pl', `policy_owner(alex).\ntime_zone('UTC').\n${policy}`);
    }

    #flags(subject, spot, time) {
        const [lat, lon] = SPOTS[spot] ?? spot;
        const request = {subject, action: 'see', target: 'alex', resource: 'location', lat, lon};
        return Object.entries({...request, ...(time && {time})}).map(([k, v]) => `--${k}=${v}`);
    }

    do = (...words) => this.tacit('-C', 'w', ...words);
    get = (...words) => this.json('-C', 'w', ...words);
    record = (effect, ...request) =>
        this.do('record', `--decision=${effect}`, ...this.#flags(...request));
    allows = (...request) => this.do('decide', ...this.#flags(...request)).status === 0;

    /** Calls `check` with each suggestion in force. */
    tryEach(check) {
        const suggestions = this.get('suggest');
        assert.ok(suggestions.length > 0);
        for (const suggestion of suggestions) {
            this.do('accept', suggestion.id);
            check(suggestion);
            this.do('undo');
        }
    }

    acceptAll() {
        for (let best; ([best] = this.get('suggest')), best;) this.do('accept', best.id);
    }
}

test('one allow at a hidden place makes an exception, and neither deletes nor moves the place', () => {
    const owner = new Owner(
        `${PLACES}policy(allow, sam, see, alex, location, _).
policy(allow, jo, see, alex, location, _).
policy(deny, _, see, alex, location, _, C) :- inside(C, clinic).\n`,
    );
    owner.record('allow', 'sam', 'clinic');
    owner.tryEach(({weakens}) => {
        assert.deepEqual([owner.allows('sam', 'clinic'), weakens.length], [true, 1]);
    });
    owner.record('deny', 'sam', [52.39, 4.875]);
    owner.tryEach(() => {
        assert.ok(owner.read('w/policy.pl').includes(PLACES));
        assert.ok(!owner.allows('jo', 'clinic'));
    });
});

test('no box goes the long way round, and check reports one that does', () => {
    const owner = new Owner(
        `${PLACES}is_a(sam, parent).
policy(allow, X, see, alex, location, _, C) :- is_a(X, parent), inside(C, home).\n`,
    );
    owner.record('deny', 'sam', 'home');
    owner.record('allow', 'sam', 'london');
    owner.tryEach(() => {
        for (const lat of [51.507, 52.373]) assert.ok(!owner.allows('sam', [lat, 100]));
    });
    owner.write('round.pl', 'cuboid(school, box(52.34, 4.875, 52.343, -0.12), always).\n');
    assert.match(owner.tacit('check', '--kb', 'round.pl').stdout, /school.*long way round/);
});

test("one day's evidence gives a rule for that day", () => {
    const owner = new Owner();
    for (const hour of [13, 14, 15]) owner.record('allow', 'sam', 'cafe', `2026-12-05T${hour}:10`);
    owner.tryEach(() => {
        const days = ['05', '12'].map(day => owner.allows('sam', 'cafe', `2026-12-${day}T14:00`));
        assert.deepEqual(days, [true, false]);
    });
});

for (const [kind, places] of Object.entries({named: PLACES, unnamed: ''})) {
    test(`two ${kind} places stay two`, () => {
        const owner = new Owner(places);
        for (const day of [10, 11, 12, 13]) {
            for (const spot of ['home', 'cafe']) {
                owner.record('allow', 'sam', spot, `2026-11-${day}T12:00`);
            }
            owner.record('deny', 'sam', 'clinic', `2026-11-${day}T12:00`);
        }
        owner.acceptAll();
        assert.deepEqual(
            ['home', 'cafe', 'between'].map(spot => owner.allows('sam', spot, '2026-11-12T12:00')),
            [true, true, false],
        );
    });
}

test('a rule that is too wide is mended, and no false fact is offered instead', () => {
    const owner = new Owner();
    const campus = name => join(root, 'examples/campus', name);
    owner.tacit('init', 'c', '--kb', campus('knowledge.pl'));
    owner.write(
        'c/policy.pl',
        `time_zone('Europe/Vienna').
policy(allow, X, read, maya, location, company) :- is_a(X, colleague).\n`,
    );
    owner.tacit('-C', 'c', 'record', campus('week1.csv'));
    const suggestions = owner.json('-C', 'c', 'suggest');
    assert.ok(suggestions[0].fixes.denied > 10);
    assert.doesNotMatch(JSON.stringify(suggestions), /is_a\([a-z]/);
});

test('every write keeps the owner and the mode of the policy', () => {
    const owner = new Owner();
    const file = owner.path('w/policy.pl');
    chmodSync(file, 0o640);
    if (process.getuid() === 0) chownSync(file, 65534, 65534);
    const access = () => ['uid', 'gid', 'mode'].map(key => statSync(file)[key]);
    const before = access();
    owner.record('allow', 'sam', 'cafe');
    owner.tryEach(() => assert.deepEqual(access(), before));
    assert.deepEqual(access(), before);
});

test('a file that was recorded by mistake is taken out, and nothing else is', () => {
    const owner = new Owner();
    owner.write('right.csv', 'decision,subject,action\nallow,sam,call\n');
    owner.write('wrong.csv', 'decision,subject,action\nallow,eve,write\n');
    owner.do('record', 'right.csv', 'wrong.csv');
    assert.match(owner.do('forget', '--file', 'wrong.csv').stdout, /1 decision/);
    owner.acceptAll();
    assert.match(owner.read('w/policy.pl'), /sam, call/);
    assert.doesNotMatch(owner.read('w/policy.pl'), /eve/);
});

const CIRCLES = `is_a(mum, family). is_a(dad, family). is_a(ana, colleague). is_a(ben, colleague).
is_a(kim, friend). is_a(lee, friend).
is_a(family, contact). is_a(colleague, contact). is_a(friend, contact).\n`;

/** Answers this many questions, and gives them. */
function interview(owner, count, wouldAllow) {
    return Array.from({length: count}, () => {
        const [question] = owner.get('ask', '--limit', '1');
        const {subject, lat, lon, time} = question;
        owner.record(wouldAllow(question) ? 'allow' : 'deny', subject, [lat, lon], time);
        return question;
    });
}

test('each circle is asked about at each place first, and the answers stay about the circle', () => {
    const owner = new Owner(PLACES + CIRCLES);
    const fixes = Array.from({length: 14 * 24}, (_, hour) => {
        const spot = hour % 24 < 9 || hour % 24 > 18 ? 'home' : hour % 24 < 15 ? 'clinic' : 'cafe';
        return `${new Date(Date.UTC(2026, 10, 2, hour)).toISOString()},${SPOTS[spot]}\n`;
    });
    owner.write('fixes.csv', `time,lat,lon\n${fixes.join('')}`);
    owner.do('record', 'fixes.csv');
    const questions = interview(owner, 9, ({circle}) => circle === 'family');
    const place = ({lat}) => Number(lat).toFixed(2);
    assert.equal(new Set(questions.map(each => each.circle + place(each))).size, 9);

    const asked = questions.find(({circle}) => circle === 'family').subject;
    const moved = CIRCLES.replace(`is_a(${asked}, family)`, `is_a(${asked}, colleague)`);
    owner.write('w/policy.pl', owner.read('w/policy.pl').replace(CIRCLES, moved));
    owner.acceptAll();
    const stayed = asked === 'mum' ? 'dad' : 'mum';
    const sees = name => owner.allows(name, 'home', '2027-01-04T12:00');
    assert.deepEqual([sees(stayed), sees(asked), sees('ana')], [true, false, false]);
});

test('a deny rule that throws for someone gives way only for those who were allowed', () => {
    const owner = new Owner(`level(bob, unknown). level(cy, 1). level(dan, 1). level(eve, 1).
policy(allow, X, see, alex, location, _) :- level(X, _).
policy(deny, X, see, alex, location, _) :- level(X, Level), Level < 3.\n`);
    for (const name of ['cy', 'dan']) owner.record('allow', name, 'home');
    owner.acceptAll();
    assert.deepEqual(
        ['bob', 'cy', 'dan', 'eve'].map(name => owner.allows(name, 'home')),
        [false, true, true, false],
    );
});
