// The real Open Policy Agent and Cedar must decide an exported policy just as tacit does.

import assert from 'node:assert/strict';
import test from 'node:test';
import {pathToFileURL} from 'node:url';
import {requirePackage, requireProgram, Sandbox} from '../support/program.mjs';
import {allowed, table, World} from './worlds.mjs';

const opa = requireProgram('opa');
const cedar = await requirePackage('@cedar-policy/cedar-wasm/nodejs');

const [POLICIES, REQUESTS] = [100, 1000];
const ODD = ['O\'Neil, "Cabs"', 'Zoë', '007', '1001', 'null', 'a\\b', '<b>', '日本', '${x}', '*'];

/** Each zone with an instant at which its clocks change, or any instant if they never do. */
const ZONES = [
    ['America/New_York', '2025-03-09T07:00Z'],
    ['America/New_York', '2025-11-02T06:00Z'],
    ['Europe/London', '2025-10-26T01:00Z'],
    ['Australia/Lord_Howe', '2025-04-05T15:00Z'],
    ['+05:30', '2024-12-31T18:30Z'],
];
const BOXES = [
    [40.44, -79.948, 40.446, -79.938],
    [40.4418, -79.9412, 40.4424, -79.9404],
    [-17, 179.5, -16, -179.5],
    [89, -10, 90, 180],
];

function request(world, change) {
    const {dice} = world;
    const name = names => {
        if (dice.chance(7)) return undefined;
        const text = dice.chance(90) ? dice.pick(names) : dice.pick(['stranger', ...world.classes]);
        return dice.chance(50) ? text.normalize('NFD') : text;
    };
    const found = {
        subject: name(world.people),
        action: name(['read', 'write', 'access']),
        target: name(world.people),
        resource: name(world.resources),
        purpose: name(world.purposes),
    };
    if (dice.chance(90)) {
        const halfHours = dice.chance(40) ? dice.below(9) - 4 : dice.below(336) - 168;
        const instant = Date.parse(change) + halfHours * 1800e3 + dice.pick([-1e3, 0, 0, 59e3]);
        const [shift, offset] = dice.pick([
            [0, 'Z'],
            [-300, '-05:00'],
            [345, '+05:45'],
        ]);
        found.time = new Date(instant + shift * 60e3).toISOString().slice(0, 19) + offset;
    }
    if (dice.chance(90)) {
        const [south, west, north, east] = dice.pick(BOXES);
        const near = (edges, most) => {
            const degrees = dice.pick(edges) + dice.pick([-1e-7, 0, 0, 1e-7]);
            return Number(Math.max(-most, Math.min(most, degrees)).toFixed(7));
        };
        found.lat = near([south, north, (south + north) / 2], 90);
        found.lon = near([west, east, west + 1e-4, -180], 180);
    }
    return found;
}

function trial(seed) {
    const [zone, change] = ZONES[seed % ZONES.length];
    const depth = seed % 10 === 0 ? 60 : 5;
    const world = new World(seed, {
        people: [...ODD, 'ann', 'bob'],
        classes: ['all "of" us', ...Array.from({length: depth}, (_, level) => `class${level}`)],
        resources: ['file', 'X-ray', '42'],
        purposes: ['care', 'have peace of mind'],
        zone,
        boxes: BOXES,
        clocks: ['0:00', '1:30', '2:00', '2:30', '9:00', '17:30', '23:00', '24:00'],
        days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'],
    });
    const sandbox = new Sandbox();
    sandbox.write('policy.pl', world.knowledge() + world.policy(3 + (seed % 5)).join('\n'));
    const requests = Array.from({length: REQUESTS}, () => request(world, change));
    sandbox.write('requests.csv', table(requests));
    return {seed, sandbox, requests, expected: allowed(sandbox, 'policy.pl')};
}

const trials = Array.from({length: POLICIES}, (_, seed) => trial(seed));

async function compare(format, decideAll) {
    for (const {seed, sandbox, requests, expected} of trials) {
        sandbox.tacit('export', '--kb', 'policy.pl', '--to', format, '-o', format);
        const found = await decideAll(sandbox, requests);
        assert.equal(found.length, REQUESTS);
        const row = expected.findIndex((effect, index) => effect !== found[index]);
        assert.equal(
            row,
            -1,
            `seed ${seed}: tacit says ${expected[row]} of ` +
                `${JSON.stringify(requests[row])} under\n${sandbox.read('policy.pl')}`,
        );
    }
}

test('the requests are allowed and denied alike', () => {
    const share =
        trials.flatMap(({expected}) => expected).filter(Boolean).length / POLICIES / REQUESTS;
    assert.ok(share > 0.2 && share < 0.8, `${share} are allowed`);
});

test('Open Policy Agent agrees with tacit', () =>
    compare('rego', (sandbox, requests) => {
        sandbox.write('input.json', JSON.stringify(requests));
        const query = '[effect | some row in input; effect := data.tacit.allow with input as row]';
        return JSON.parse(
            sandbox.run(opa, 'eval', '-d', 'rego', '-i', 'input.json', '-f', 'raw', query).stdout,
        );
    }));

test('Cedar agrees with tacit', () =>
    compare('cedar', async (sandbox, requests) => {
        const {translator} = await import(pathToFileURL(sandbox.path('cedar/request.mjs')));
        const translate = translator(JSON.parse(sandbox.read('cedar/entities.json')));
        const parsed = cedar.preparsePolicySet('tacit', {
            staticPolicies: sandbox.read('cedar/policy.cedar'),
        });
        assert.deepEqual(parsed, {type: 'success'});
        return requests.map(row => {
            const answer = cedar.statefulIsAuthorized({
                ...translate(row),
                preparsedPolicySetId: 'tacit',
            });
            assert.deepEqual(answer.errors ?? answer.response.diagnostics.errors, []);
            return answer.response.decision === 'allow';
        });
    }));

test('the Rego passes strict checks, and allows nothing without its data', () => {
    const sandbox = new Sandbox();
    sandbox.write(
        'policy.pl',
        'is_a(eve, banned).\npolicy(allow, _, read, _, _, _).\n' +
            'policy(deny, X, _, _, _, _) :- is_a(X, banned).\n',
    );
    sandbox.tacit('export', '--kb', 'policy.pl', '--to', 'rego', '-o', 'rego');
    assert.equal(sandbox.run(opa, 'check', '--strict', 'rego').status, 0);
    sandbox.write('input.json', '{"subject": "ann", "action": "read"}');
    const ask = () =>
        sandbox.run(opa, 'eval', '-d', 'rego', '-i', 'input.json', '-f', 'raw', 'data.tacit.allow');
    assert.equal(ask().stdout, 'true\n');
    sandbox.write('rego/data.json', '{}');
    assert.equal(ask().stdout, 'false\n');
});

test('in Rego, a field that cannot be read is not absent', () => {
    const sandbox = new Sandbox();
    sandbox.write('policy.pl', 'policy(allow, bo, list, T, nodes, _) :- absent(T).\n');
    sandbox.tacit('export', '--kb', 'policy.pl', '--to', 'rego', '-o', 'rego');
    const inputs = [undefined, null, '', 'shop', {name: 'shop'}, ['shop']].map(target => ({
        subject: 'bo',
        action: 'list',
        target,
        resource: 'nodes',
    }));
    sandbox.write('input.json', JSON.stringify(inputs));
    const query = '[effect | some row in input; effect := data.tacit.allow with input as row]';
    assert.deepEqual(
        JSON.parse(
            sandbox.run(opa, 'eval', '-d', 'rego', '-i', 'input.json', '-f', 'raw', query).stdout,
        ),
        [true, true, true, false, false, false],
    );
});
