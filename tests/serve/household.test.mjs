// Running a household: its people, their data, and what happens when things go wrong.

import assert from 'node:assert/strict';
import {cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync} from 'node:fs';
import {dirname, join} from 'node:path';
import test from 'node:test';
import {program} from '../support/program.mjs';
import {CLINIC, HOME, Household, now, PARK, placeOf, receiver, sees, WORK} from './household.mjs';
import {basic, eventually, request} from './server.mjs';

const OPEN = sees('omar', 'location');
const fix = {_type: 'location', tst: now(), ...WORK};

test('an owner whose files do not load shares nothing, and is told', async t => {
    const ntfy = await receiver(t);
    const home = await Household.of(t, {noor: OPEN, omar: null}, '--notify', ntfy.address);
    await home.go('noor', HOME);
    assert.ok(await home.pin('omar'));
    home.policy('noor', OPEN, 'policy(deny, omar');
    assert.deepEqual([await home.pin('omar'), await home.locate('omar')], [undefined, null]);
    assert.match((await home.go('noor', WORK))[0].name, /not sharing/);
    assert.equal((await home.ok('noor', '/sharing')).loads, false);
    assert.equal((await home.call({}, '/health')).status, 503);
    await eventually(() => /nothing is being shared/.test(ntfy.received[0]?.body));

    home.policy('noor', OPEN);
    assert.deepEqual(placeOf(await home.pin('omar')), WORK);
    assert.equal((await home.go('noor', WORK))[0].name, 'noor');
    assert.equal((await home.call({}, '/health')).status, 200);
});

const postAndHealth = async (home, who = 'noor') => [
    (await home.call(who, '/owntracks', fix)).status,
    (await home.call({}, '/health')).status,
];

test("what is not the phone's fault is 503", async t => {
    const home = await Household.of(t, {noor: OPEN, omar: null});
    const statuses = () => postAndHealth(home);
    const away = async (path, expected) => {
        renameSync(home.path(path), home.path('away'));
        assert.deepEqual(await statuses(), expected);
        renameSync(home.path('away'), home.path(path));
        assert.deepEqual(await statuses(), [200, 200]);
    };
    assert.deepEqual(await statuses(), [200, 200]);
    await away('family', [503, 503]);
    await away('family/logins.txt', [503, 503]);
    await away('family/noor/tacit.db', [503, 503]);
    await away('family/noor', [503, 200]);

    await home.server.stop();
    await home.open(t, ['--rate', '0.001']);
    assert.deepEqual(
        [await statuses(), await statuses()],
        [
            [200, 200],
            [503, 200],
        ],
    );
});

// The sanitizers must come first among the libraries, and need file descriptors of their own.
const faults = {skip: 'ASAN_OPTIONS' in process.env};
const faulty = (home, fault) => ({
    LD_PRELOAD: join(dirname(program), 'tests/libfaults.so'),
    ONLY_WHILE: home.path('armed'),
    ...fault,
});

test('with no file descriptor to spare, nobody is taken for a stranger', faults, async t => {
    const home = await Household.of(t, {noor: OPEN, omar: null});
    const statuses = who => postAndHealth(home, who);
    const limit = count =>
        home.run('prlimit', `--pid=${home.server.child.pid}`, `--nofile=${count}:`);
    const app = basic('noor', (await home.ok('noor', '/apps', {})).secret);
    await Promise.all([statuses(), statuses(), statuses()]);
    home.admin('login', 'lena');
    limit(3);
    assert.deepEqual(
        [await statuses(), await statuses(app)],
        [
            [503, 503],
            [503, 503],
        ],
    );
    limit(1000);
    assert.deepEqual(await statuses(app), [200, 200]);
    assert.ok(await home.pin('omar'));
});

test('on a full disk no fix is acknowledged, and /health says so', faults, async t => {
    const home = await Household.of(t, {noor: OPEN});
    await home.go('noor', HOME);
    await home.server.stop();
    await home.open(t, [], faulty(home, {FULL_AT: 1}));
    home.write('armed', '');
    assert.equal((await home.call('noor', '/owntracks', fix)).status, 503);
    assert.deepEqual(await home.server.health(), {status: 'failing', stale: 0});
    rmSync(home.path('armed'));
    await home.go('noor', WORK);
    assert.deepEqual(await home.server.health(), {status: 'ok', stale: 0});
});

test('whatever was acknowledged outlives a kill at any write', faults, async t => {
    const home = await Household.of(t, {noor: '', omar: null, lena: null});
    await home.go('noor', HOME);
    await home.ok('noor', '/pause', {seconds: 0});
    const sharing = () => home.ok('noor', '/sharing');
    const writes = [
        step => [
            '/owntracks',
            {...fix, tst: now() - 200 + step},
            async body => (await sharing()).fixes[0].tst === body.tst,
        ],
        () => [
            '/share',
            {with: 'omar', seconds: 600},
            async (_, {id}) => (await sharing()).shares[0].id === id,
        ],
        () => ['/pause', {seconds: 600}, async (_, {until}) => (await sharing()).until === until],
        async step => {
            await home.locate('lena', {purpose: `step ${step}`});
            const [{id}] = await home.ok('noor', '/questions');
            return [
                `/questions/${id}`,
                {answer: 'once'},
                () => home.locate('lena', {purpose: `step ${step}`}),
            ];
        },
        () => ['/apps', {}, (_, {secret}) => home.ok(basic('noor', secret), '/map')],
    ];
    await home.server.stop();
    for (const write of writes) {
        let step = 1;
        for (let isDone = false; !isDone; step += 1 + Math.floor(step * 0.8)) {
            await home.open(t, [], faulty(home, {KILL_AT: step}));
            await home.ok('noor', '/pause', {seconds: 0});
            for (const {id} of await home.ok('noor', '/questions'))
                await home.ok('noor', `/questions/${id}`, {answer: 'always'});
            const [path, body, holds] = await write(step);
            home.write('armed', '');
            const reply = await home.call('noor', path, body).catch(() => null);
            await home.server.stop('SIGKILL');
            rmSync(home.path('armed'));
            isDone = reply?.status === 200;
            if (!isDone) continue;
            await home.open(t);
            assert.ok(await holds(body, reply.body), path);
            await home.server.stop();
        }
        assert.ok(step > 3);
    }
});

test('what the apps are told', async t => {
    const home = await Household.of(t, {noor: OPEN, omar: null, Zoë: OPEN});

    await t.test('has no accuracy that the phone did not give', async () => {
        await home.go('noor', HOME, {acc: undefined});
        assert.ok(!('acc' in (await home.pin('omar'))));
    });

    await t.test('is where the device that moves is, unless the owner has chosen one', async () => {
        const from = async (device, place) => {
            await home.go('noor', place, {topic: `owntracks/noor/${device}`});
            return placeOf(await home.pin('omar'));
        };
        assert.deepEqual([await from('phone', WORK), await from('tablet', HOME)], [WORK, WORK]);
        assert.deepEqual([await from('tablet', HOME), await from('tablet', PARK)], [WORK, PARK]);
        await home.ok('noor', '/settings', {follow: 'phone'});
        assert.deepEqual([await from('phone', WORK), await from('tablet', HOME)], [WORK, WORK]);
    });

    await t.test('lets a name outside ASCII sign in', async () => {
        const latin = Buffer.from(`Zoë:${home.secrets.Zoë}`, 'latin1').toString('base64');
        await home.go({Authorization: `Basic ${latin}`}, PARK);
        const {link} = await home.ok('Zoë', '/apps', {});
        const settings = JSON.parse(atob(new URL(link).searchParams.get('inline')));
        assert.deepEqual(
            [settings.mode, settings.url, settings.username],
            [3, `${home.server.address}/owntracks`, 'zo'],
        );
        await home.go(basic(settings.username, settings.password), WORK);
        assert.deepEqual(placeOf(await home.pin('omar', 'Zoë')), WORK);
    });

    await t.test('keeps each tracker id for good', async () => {
        home.admin('invite', 'nol');
        home.secrets.nol = home.admin('login', 'nol').stdout.trim();
        home.policy('nol', OPEN);
        await home.server.stop();
        await home.open(t);
        await home.go('nol', HOME);
        assert.deepEqual(
            [(await home.pin('omar')).tid, (await home.pin('omar', 'nol')).tid],
            ['no', 'nl'],
        );
    });

    await t.test('lacks nobody when all post at once', async () => {
        const pins = await Promise.all(Array.from({length: 40}, () => home.pin('omar')));
        assert.ok(pins.every(Boolean));
    });
});

test('more owners than workers each keep their own knowledge', async t => {
    const home = await Household.of(t, {omar: null, lena: null});
    const names = Array.from({length: 70}, (_, i) => `p${i}`);
    home.tacit('init', 'empty');
    for (const [i, name] of names.entries()) {
        cpSync(home.path('empty'), home.path(`new`), {recursive: true});
        const knowledge = i % 2 ? 'is_a(omar, pal).' : 'is_a(lena, pal). member(_, _) :- fail.';
        const rules = `policy(allow, X, see, _, _, _) :- is_a(X, pal).
            policy(deny, X, _, _, _, _) :- member(X, [lena]).`;
        home.write('new/policy.pl', `${knowledge}\n${rules}\n`);
        renameSync(home.path('new'), home.path(`family/${name}`));
    }
    home.secrets.gateway = home.admin('login', 'gateway', '--service').stdout.trim();
    const asked = ['omar', 'lena', 'omar'].flatMap(viewer =>
        names.map((target, i) => ({viewer, target, i})),
    );
    const {evaluations} = await home.server.evaluateAll({
        evaluations: asked.map(({viewer, target}) => request(viewer, 'see', 'location', {target})),
    });
    assert.deepEqual(
        evaluations.map(({decision}) => decision),
        asked.map(({viewer, i}) => viewer === (i % 2 ? 'omar' : 'lena')),
    );
});

test('posts are passed on in order, through an outage and a restart', async t => {
    const recorder = await receiver(t);
    const home = await Household.of(t, {noor: '', omar: ''});
    home.admin('forward', 'noor', `${recorder.address}/pub?key=[secret]`);
    assert.equal((await home.ok('noor', '/account')).forwarded, new URL(recorder.address).host);
    recorder.status = 502;
    const SSID = 'a "quoted" \\ name\n';
    for (const batt of [1, 2, 3]) await home.go('noor', HOME, {batt, SSID});
    await home.go('omar', HOME);
    await eventually(() => /waiting to be passed on/.test(home.server.log));
    assert.doesNotMatch(home.server.log, /secret/);
    await home.server.stop('SIGKILL');
    recorder.status = 200;
    await home.open(t);
    await eventually(() => recorder.received.length === 3);
    assert.deepEqual(
        recorder.received.map(({url, headers, body}) => [
            url,
            headers['x-limit-u'],
            JSON.parse(body).batt,
            JSON.parse(body).SSID,
        ]),
        [1, 2, 3].map(batt => ['/pub?key=[secret]', 'noor', batt, SSID]),
    );
});

test('a person keeps their fixes for as long as they say, and can take them away', async t => {
    const home = await Household.of(t, {noor: ''});
    const positions = async () => {
        home.write('data.zip', await home.ok('noor', '/download'));
        return (
            home.run('unzip', '-p', 'data.zip', 'positions.csv').stdout.trim().split('\n').length -
            1
        );
    };
    for (const days of [40, 20, 0]) await home.go('noor', HOME, {tst: now() - days * 86_400});
    assert.equal(await positions(), 3);
    await home.ok('noor', '/settings', {keep_days: 30});
    assert.equal(await positions(), 2);
    await home.go('noor', HOME, {tst: now() - 50 * 86_400});
    assert.equal(await positions(), 2);
    home.run('unzip', 'data.zip');
    assert.match(
        home.tacit('-C', 'workspace', 'forget', '--from', '2000-01-01').stdout,
        /2 positions/,
    );
});

test('an old fix does not live on in the decisions that the server drew from it', async t => {
    const home = await Household.of(t, {noor: '', omar: ''});
    await home.go('noor', CLINIC, {tst: now() - 20 * 86_400});
    await home.locate('omar', {purpose: 'lift'});
    await home.answer('noor', 'once');
    await home.go('noor', HOME);
    await home.ok('noor', '/share', {with: 'omar', seconds: 600});
    const example = '--decision deny --subject lena --time 2020-01-01T10:00Z --lat 1 --lon 2';
    home.tacit('-C', 'family/noor', 'record', ...example.split(' '));
    const latitudes = async () => (await home.recorded('noor')).map(row => +row.split(',').at(-2));
    assert.deepEqual(await latitudes(), [CLINIC.lat, HOME.lat, 1]);
    await home.ok('noor', '/settings', {keep_days: 7});
    assert.deepEqual(await latitudes(), [HOME.lat, 1]);
});

test('backing up, revoking and removing', async t => {
    const friends = `is_a(omar, friend).\n${sees('X', 'town', 'is_a(X, friend), nonvar(C)')}${OPEN}`;
    const home = await Household.of(t, {
        noor: friends,
        omar: sees('noor', 'location'),
        lena: sees('noor', 'location'),
    });
    for (const name of ['noor', 'omar', 'lena']) await home.go(name, HOME);
    await home.ok('noor', '/share', {with: 'omar', seconds: 600});
    const browser = await home.browser('omar');
    const shown = async () => (await home.ok('noor', '/map')).map(({name}) => name);
    await eventually(async () => (await home.ok('noor', '/accesses')).length);

    home.admin('backup', '-o', 'backup.tar.gz');
    assert.equal(statSync(home.path('backup.tar.gz')).mode & 0o777, 0o600);

    assert.deepEqual(await shown(), ['lena', 'omar']);
    home.admin('login', 'lena', '--revoke');
    assert.deepEqual([await shown(), await home.locate('noor', {owner: 'lena'})], [['omar'], null]);
    assert.equal(home.admin('remove', 'lena').stdout, 'Removed lena.\n');

    assert.equal((await home.call(browser, '/leave', {name: 'noor'})).status, 422);
    // What he asks while he leaves never meets the workspaces that he is taken out of.
    const leaving = home.ok(browser, '/leave', {name: 'omar'});
    const others = await Promise.all([1, 2, 3].map(() => home.call(browser, '/policy')));
    await leaving;
    assert.ok(others.every(({body}) => body.owner !== 'noor'));
    assert.equal((await home.call(browser, '/account')).status, 401);
    assert.deepEqual(
        readdirSync(home.path('family')).filter(name => name[0] !== '.'),
        ['logins.txt', 'noor'],
    );
    assert.ok(!existsSync(home.path('family/.removed')));
    for (const path of ['/map', '/sharing', '/accesses', '/account', '/policy']) {
        assert.doesNotMatch(JSON.stringify(await home.ok('noor', path)), /omar/, path);
    }
    assert.equal(await home.pin(await home.browser('omar')), undefined);

    await home.server.stop();
    rmSync(home.path('family'), {recursive: true});
    mkdirSync(home.path('family'));
    home.run('tar', '-xf', 'backup.tar.gz', '-C', 'family');
    await home.open(t);
    assert.deepEqual(await shown(), ['lena', 'omar']);
    assert.equal((await home.ok({Cookie: browser.Cookie}, '/account')).name, 'omar');
});
