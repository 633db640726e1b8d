// Whom the review page's server answers.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {request} from 'node:http';
import {text} from 'node:stream/consumers';
import test from 'node:test';
import {served, workspace} from './serving.mjs';

const VIEWS = [
    '',
    'policy',
    'evidence',
    'suggestions',
    'offers',
    'questions',
    'interview',
    'visits',
    'history',
    'comparison',
];
const ACTIONS = [
    'accept',
    'reject',
    'reconsider',
    'undo',
    'redo',
    'restore',
    'edit',
    'preview',
    'answer',
    'skip',
    'withdraw',
    'decide',
];
const UPLOADS = ['records', 'contacts'];

async function ask(address, route, {query = address.search, headers = {}, body = null} = {}) {
    const method = ACTIONS.includes(route) ? 'POST' : UPLOADS.includes(route) ? 'PUT' : 'GET';
    const sent = request(`${address.origin}/${route}${query}`, {method, headers});
    const [reply] = await once(sent.end(body), 'response');
    return {status: reply.statusCode, headers: reply.headers, text: await text(reply)};
}

test('every route refuses a wrong token, Host or Origin, and changes nothing', async () => {
    const sandbox = workspace('taxi', 'decisions.csv');
    const before = sandbox.read('w/policy.pl');
    const [{id}] = sandbox.json('-C', 'w', 'suggest');
    await served(sandbox, async address => {
        const intruders = [
            {query: ''},
            {query: '?token='},
            {query: address.search.slice(0, -1)},
            {headers: {Origin: 'http://example.test'}},
            {headers: {Origin: 'null'}},
            {headers: {Origin: 'http://127.0.0.1:1'}},
            {headers: {Host: `example.test:${address.port}`}},
        ];
        for (const route of [...VIEWS, ...ACTIONS, ...UPLOADS]) {
            const body = VIEWS.includes(route) ? null : JSON.stringify({id});
            for (const intruder of intruders) {
                const reply = await ask(address, route, {...intruder, body});
                assert.equal(reply.status, 403, `/${route} with ${JSON.stringify(intruder)}`);
                assert.doesNotMatch(reply.text, /charles/);
            }
        }
        assert.equal(sandbox.read('w/policy.pl'), before);
        const own = {headers: {Origin: address.origin}, body: JSON.stringify({id})};
        assert.equal((await ask(address, 'accept', own)).status, 200);
        assert.match(sandbox.read('w/policy.pl'), /regFirm/);
    });
});

test('it listens on loopback alone, under a strict content security policy', () =>
    served(workspace('taxi'), async address => {
        const port = Number(address.port).toString(16).toUpperCase().padStart(4, '0');
        const listening = new RegExp(`(\\w+):${port} 0+:0000 0A`);
        assert.equal(readFileSync('/proc/net/tcp', 'utf8').match(listening)[1], '0100007F');
        const security = (await ask(address, '')).headers['content-security-policy'];
        assert.match(security, /default-src 'none'/);
        assert.doesNotMatch(security, /unsafe|http|\*/);
    }));

test('a bad request is told why', () =>
    served(workspace('taxi'), async address => {
        const status = async (route, body, headers) =>
            (await ask(address, route, {body, headers})).status;
        assert.equal(await status('accept', '', {'Content-Length': 524_289}), 413);
        assert.equal(await status('accept', '[1'), 400);
        assert.equal(await status('accept', '{"id": "nothing"}'), 422);
        assert.equal(await status('undo', '{"version": "an older one"}'), 422);
        assert.equal(await status('decide', '{"request": {"subject": "a", "lat": "91"}}'), 422);
        assert.equal(await status('tacit.db'), 404);
        assert.equal(await status('records', 'a file with no name'), 400);
        assert.equal(await status('comparison'), 422);
        const fields = {effect: 'allow', subject: ['a']};
        for (const draft of [
            {},
            {fields: 7},
            {fields: {...fields, subject: [7]}},
            {fields: {...fields, effect: 'permit'}},
            {fields, where: [7]},
            {fields, where: [{name: 'nowhere'}]},
            {fields, where: [{box: [1, 4.9, 2, 4.8]}]},
            {fields, when: {week: [[5, 5]]}},
            {fields, when: {week: [[0, 60]]}},
            {rule: 7},
            {remove: {}},
            {people: {join: [['a']]}},
            {people: {join: [['taxiFirm', 'regFirm']]}},
            {people: {leave: [['zCars', 'regFirm']]}},
            {profile: {zone: 'Mars'}},
        ]) {
            assert.equal(
                await status('preview', JSON.stringify(draft)),
                422,
                JSON.stringify(draft),
            );
        }
    }));

test('a draft with one place and its fields as text is taken, and is undone by its version', () => {
    const sandbox = workspace('campus');
    const before = sandbox.read('w/policy.pl');
    return served(sandbox, async address => {
        const call = async (route, body) =>
            JSON.parse((await ask(address, route, {body: body && JSON.stringify(body)})).text);
        const saved = await call('edit', {
            version: (await call('policy')).version,
            suggestion: null,
            rule: null,
            fields: {
                effect: 'allow',
                subject: 'parent',
                action: 'read',
                target: '',
                resource: '',
                purpose: '',
            },
            where: {name: null, rename: 'pool', box: [40.43, -79.95, 40.431, -79.949]},
            when: {name: null, week: [[540, 600]]},
        });
        assert.equal(
            saved.rules[0].sentence,
            'Any parent can read anything at pool, on Mondays from 9:00 to 10:00.',
        );
        assert.deepEqual((await call('undo', {version: saved.version})).rules, []);
        assert.equal(sandbox.read('w/policy.pl'), before);
    });
});
