// Each guard, on every route of the server's own table.

import assert from 'node:assert/strict';
import {readdirSync} from 'node:fs';
import test from 'node:test';
import {HOME, Household, sees} from './household.mjs';
import {basic} from './server.mjs';

const SECRET_RULE = 'policy(allow, confidante, see, noor, location, _).\n';

test('every route', async t => {
    const home = await Household.of(t, {noor: SECRET_RULE, omar: '', firm: null});
    await home.go('noor', HOME);
    const gateway = {
        Authorization: `Bearer ${home.admin('login', 'gw', '--service').stdout.trim()}`,
    };
    const browser = await home.browser('noor');
    const app = basic('noor', (await home.ok(browser, '/apps', {})).secret);
    const routes = await home.ok('noor', '/routes');
    const before = home.read('family/noor/policy.pl');

    let client = 0;
    /** Each call comes from an address of its own, as a proxy tells it. */
    const call = (headers, {method, path}, query = '') =>
        home.call(
            {'X-Forwarded-For': `client ${++client}`, ...headers},
            `${path.replace('*', '1')}?name=a.csv${query}`,
            method === 'GET' ? undefined : {},
            method,
        );
    const refuses = async (status, headers, chosen) => {
        assert.ok(routes.some(chosen));
        for (const route of routes.filter(chosen)) {
            const reply = await call(headers, route);
            assert.equal(reply.status, status, `${route.path} with ${JSON.stringify(headers)}`);
            assert.doesNotMatch(JSON.stringify(reply.body), /confidante|52\.37/);
        }
    };
    const forPeople = ({access}) => access === 'person' || access === 'account';

    await t.test('is for those whom the manual names', () => {
        const paths = access =>
            routes.filter(route => route.access === access).map(({path}) => path);
        assert.deepEqual(paths('anyone').sort(), [
            '/.well-known/authzen-configuration',
            '/guest/*',
            '/health',
            '/icon.svg',
            '/invite',
            '/manifest.json',
            '/signin',
        ]);
        assert.deepEqual(paths('person').sort(), [
            '/locate',
            '/map',
            '/owntracks',
            '/pause',
            '/questions',
            '/questions/*',
            '/share',
            '/unshare',
        ]);
        for (const path of ['/policy', '/edit', '/records'])
            assert.ok(paths('account').includes(path));
    });

    await t.test('needs the right kind of login', async () => {
        for (const headers of [
            {},
            basic('noor', 'x'),
            basic('omar', home.secrets.noor),
            {Cookie: '__Host-tacit=x'},
        ]) {
            await refuses(401, headers, ({access}) => access !== 'anyone');
        }
        await refuses(403, gateway, forPeople);
        await refuses(403, browser, ({access}) => access === 'service');
        await refuses(403, app, ({access}) => access === 'account');
    });

    await t.test("refuses another site's page", async () => {
        const isGuarded = route => forPeople(route) || route.path === '/signin';
        for (const Origin of [
            'https://example.test',
            'null',
            'http://127.0.0.1:1',
            `${browser.Origin}0`,
        ]) {
            await refuses(403, {...browser, Origin}, isGuarded);
            await refuses(403, {...basic('noor', home.secrets.noor), Origin}, isGuarded);
        }
        await refuses(
            403,
            {Cookie: browser.Cookie},
            route => forPeople(route) && route.method !== 'GET',
        );
    });

    await t.test("gives nothing of another's workspace", async () => {
        const query = '&owner=noor&workspace=../noor&file=family/noor/policy.pl&target=noor';
        for (const name of ['omar', 'firm']) {
            for (const route of routes.filter(forPeople)) {
                const {status, body} = await call(basic(name, home.secrets[name]), route, query);
                assert.ok(status < 500, `${route.path}: ${status} ${JSON.stringify(body)}`);
                const said = Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body);
                assert.doesNotMatch(said, /confidante|52\.3702/, route.path);
            }
        }
        assert.deepEqual((await home.ok('firm', '/account')).people, []);
        assert.equal(home.read('family/noor/policy.pl'), before);
    });

    await t.test('takes what a page sends as data', async () => {
        const put = (name, text) => home.call('omar', `/records?name=${name}`, text, 'PUT');
        const program =
            ":- shell('touch ran').\npolicy(allow, a, b, c, d, e) :- shell('touch ran').\n";
        for (const name of ['a.pl', '../policy.pl', '../../noor/policy.pl']) {
            assert.equal((await put(name, program)).status, 422);
        }
        assert.equal((await put('..', '')).status, 400);
        const {version} = await home.ok('omar', '/policy');
        const subject = "x', _, _, _, _) :- shell('touch ran'). %";
        await home.ok('omar', '/edit', {version, fields: {effect: 'allow', subject: [subject]}});
        await home.go('omar', HOME);
        assert.equal(await home.pin('firm', 'omar'), undefined);
        assert.ok(!readdirSync(home.folder).includes('ran'));
        assert.ok(readdirSync(home.path('family/omar')).every(name => !name.startsWith('.upload')));
        assert.equal(home.read('family/noor/policy.pl'), before);
    });

    await t.test('ends with the device, and with the login', async () => {
        const {devices} = await home.ok(browser, '/account');
        assert.deepEqual(
            devices.map(({app, current}) => [app, current]),
            [
                [false, true],
                [true, false],
            ],
        );
        assert.equal((await home.call('omar', '/signout', {id: devices[1].id})).status, 422);
        await home.ok(app, '/owntracks', '');
        await home.ok(browser, '/signout', {id: devices[1].id});
        await refuses(401, app, forPeople);
        home.admin('login', 'noor');
        await refuses(401, browser, forPeople);
    });
});

test('an invitation signs in once, by a cookie that only this site can use', async t => {
    const home = await Household.of(t, {noor: sees('omar', 'location')});
    const link = new URL(home.admin('invite', 'omar').stdout);
    assert.equal(link.origin, home.server.address);
    assert.equal((await home.call({}, link.pathname)).status, 200);
    const signIn = (secret, headers = {}) => home.call(headers, '/signin', {secret});
    const cookie = (await signIn(link.hash.slice(1))).headers.get('Set-Cookie');
    assert.match(cookie, /^__Host-tacit=\w{32}; .*Path=\/; Secure; HttpOnly; SameSite=Strict$/);
    assert.equal((await home.ok({Cookie: cookie.split(';')[0]}, '/policy')).owner, 'omar');
    assert.equal((await signIn(link.hash.slice(1))).status, 403);

    // Guessing is limited for the address that does it, and never locks a phone out.
    const statuses = new Set();
    for (let guess = 0; guess < 25; ++guess) statuses.add((await signIn(`${guess}`)).status);
    assert.deepEqual([...statuses], [403, 429]);
    assert.equal((await signIn(home.secrets.noor)).status, 429);
    assert.equal((await home.call(basic('noor', 'x'), '/policy')).status, 429);
    assert.equal((await signIn(home.secrets.noor, {'X-Forwarded-For': '192.0.2.1'})).status, 200);
    await home.go('noor', HOME);
});
