// check and diff against brute force: every request that small policies can tell apart is decided.

import assert from 'node:assert/strict';
import test from 'node:test';
import {Sandbox} from '../support/program.mjs';
import {ThemedWorld} from './themes.mjs';
import {allowed, table, World} from './worlds.mjs';

/** TACIT_TEST_SCALE=10 tries ten times as many policies. */
const SCALE = Number(process.env.TACIT_TEST_SCALE ?? 1);

const SHAPE = {
    people: ['ann', 'bob'],
    classes: ['staff', 'nurse'],
    resources: ['file'],
    purposes: ['care'],
    zone: 'UTC',
    boxes: [
        [0, 0, 2, 2],
        [2, 2, 3, 3],
    ],
    clocks: ['9:00', '17:00', '24:00'],
    days: ['mon'],
};

const VALUES = {
    subject: ['ann', 'bob', 'staff', 'nurse', 'file', 'stranger', ''],
    action: ['read', 'write', 'access', 'stranger', ''],
    target: ['ann', 'bob', 'staff', 'nurse', 'stranger', 'another', ''],
    resource: ['file', 'ann', 'bob', 'record', 'secret', 'stranger', ''],
    purpose: ['care', 'stranger', ''],
    time: ['06T09:00Z', '06T17:00Z', '07T00:00Z', '07T09:00Z', '08T00:00Z']
        .map(time => `2025-01-${time}`)
        .concat(''),
    position: [
        [1, 1],
        [2, 2],
        [3, 3],
        [4, 4],
        ['', ''],
    ],
};

/** A field that no rule looks at needs only one value. */
function everyRequest(lines) {
    const rules = lines.filter(line => line.startsWith('policy('));
    const tested = position => rules.some(rule => rule.split(/[,)]\s*/)[position] !== '_');
    let requests = [{}];
    Object.entries(VALUES).forEach(([field, all], index) => {
        const values = tested(Math.min(index + 1, 6)) ? all : [all[0]];
        const part = value =>
            field === 'position' ? {lat: value[0], lon: value[1]} : {[field]: value};
        requests = requests.flatMap(request => values.map(value => ({...request, ...part(value)})));
    });
    return requests;
}

/** The first policies of each seed whose requests are few enough to decide quickly. */
function* cases(plain, themed, make) {
    for (let seed = 0, count = SCALE * (plain + themed); count > 0; ++seed) {
        const world = count > SCALE * themed ? new World(seed, SHAPE) : new ThemedWorld(seed);
        const sandbox = new Sandbox();
        const knowledge = world.knowledge();
        const policies = make(world);
        const requests = world.theme ? world.requests() : everyRequest(policies.flat());
        if (requests.length > 7000) continue;
        --count;
        sandbox.write('knowledge.pl', knowledge);
        const decided = (lines, asked = requests) => {
            sandbox.write('requests.csv', table(asked));
            sandbox.write('tried.pl', lines.join('\n'));
            return allowed(sandbox, 'knowledge.pl', 'tried.pl');
        };
        yield {
            sandbox,
            policies,
            decided,
            about: `seed ${seed}:\n${knowledge}${policies.map(lines => lines.join('\n')).join('\n--\n')}`,
        };
    }
}

const without = (lines, ...numbers) => lines.filter((_, index) => !numbers.includes(index + 1));
const gains = (before, after) => after.some((effect, row) => effect && !before[row]);

test('diff gives the true verdict, and true witnesses', () => {
    const verdicts = new Set();
    const make = world => {
        const old = world.policy(3);
        const line = world.dice.below(old.length + 1);
        const changed = [...old];
        changed[line] =
            line < 3 && !world.theme
                ? world.cuboid(world.cuboids[line])
                : world.dice.pick(['', world.rule()]);
        return [old, changed];
    };
    for (const {sandbox, policies, decided, about} of cases(30, 42, make)) {
        const [before, after] = policies.map(lines => decided(lines));
        sandbox.write('old.pl', policies[0].join('\n'));
        sandbox.write('new.pl', policies[1].join('\n'));
        const found = sandbox.json('diff', '--kb', 'knowledge.pl', 'old.pl', 'new.pl');
        const expected = ['equivalent', 'wider', 'narrower', 'neither'][
            gains(before, after) + 2 * gains(after, before)
        ];
        assert.equal(found.verdict, expected, about);
        assert.deepEqual(found.unproven, [], about);
        verdicts.add(expected);

        const witnesses = [...found.gains, ...found.losses].map(change => change.witness);
        if (witnesses.length === 0) continue;
        const gained = witnesses.map((_, index) => index < found.gains.length);
        assert.deepEqual(decided(policies[1], witnesses), gained, about);
        assert.deepEqual(
            decided(policies[0], witnesses),
            gained.map(is => !is),
            about,
        );
    }
    assert.equal(verdicts.size, 4);
});

test('check reports just the allow rules that can go', () => {
    const kinds = new Set();
    for (const {
        sandbox,
        policies: [lines],
        decided,
        about,
    } of cases(20, 24, world => [world.policy(4)])) {
        sandbox.write('policy.pl', lines.join('\n'));
        const findings = sandbox.json('check', '--kb', 'knowledge.pl', '--kb', 'policy.pl');
        findings.forEach(({kind}) => kinds.add(kind));
        assert.ok(!kinds.has('unchecked'), about);
        const isAllow = line => lines[line - 1].startsWith('policy(allow');
        const needless = findings
            .filter(
                ({kind, line}) =>
                    ['redundant', 'shadowed'].includes(kind) || (kind === 'dead' && isAllow(line)),
            )
            .map(({line}) => line);
        const all = decided(lines);
        assert.deepEqual(decided(without(lines, ...needless)), all, about);
        for (let line = 1; line <= lines.length; ++line) {
            const reported = findings.some(
                finding => finding.line === line && finding.severity !== 'note',
            );
            if (!isAllow(line) || reported) continue;
            assert.ok(
                gains(decided(without(lines, line, ...needless)), all),
                `line ${line}, ${about}`,
            );
        }
        for (const {witness} of findings.filter(({kind}) => kind === 'exception')) {
            assert.deepEqual(decided(lines, [witness]), [false], about);
            assert.deepEqual(
                decided(
                    lines.filter(line => !line.startsWith('policy(deny')),
                    [witness],
                ),
                [true],
                about,
            );
        }
    }
    for (const kind of ['dead', 'shadowed', 'redundant', 'exception', 'open'])
        assert.ok(kinds.has(kind), kind);
});
