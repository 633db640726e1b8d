// Whom the review page's server answers.

import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {request} from 'node:http';
import {text} from 'node:stream/consumers';
import test from 'node:test';
import {served, workspace} from './serving.mjs';

const VIEWS = ['', 'policy', 'evidence', 'suggestions', 'questions'];
const ACTIONS = ['accept', 'reject', 'undo', 'edit', 'preview', 'answer', 'decide'];

async function ask(address, route, {query = address.search, headers = {}, body = null} = {}) {
    const method = ACTIONS.includes(route) ? 'POST' : 'GET';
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
        for (const route of [...VIEWS, ...ACTIONS]) {
            const body = ACTIONS.includes(route) ? JSON.stringify({id}) : null;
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
        assert.equal(await status('accept', '', {'Content-Length': 65_537}), 413);
        assert.equal(await status('accept', '[1'), 400);
        assert.equal(await status('accept', '{"id": "nothing"}'), 422);
        assert.equal(await status('undo', '{"version": "an older one"}'), 422);
        assert.equal(await status('decide', '{"request": {"subject": "a", "lat": "91"}}'), 422);
        assert.equal(await status('tacit.db'), 404);
    }));
