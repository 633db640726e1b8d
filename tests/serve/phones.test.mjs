// Phones that share their owners' locations by OwnTracks.

import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {cpSync, existsSync, readFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';
import {root} from '../support/program.mjs';
import {CLINIC, HIDDEN, HOME, PARK, PLACES, sees, WORK} from './household.mjs';
import {basic, eventually, request, Site} from './server.mjs';

/** Seconds, at that hour of Tuesday 4 March 2025. */
const hour = hours => Date.UTC(2025, 2, 4) / 1000 + hours * 3600;
const fix = (place, tst, acc = 10) => ({_type: 'location', tid: 'xx', ...place, tst, acc});
const day = offset => new Date(Date.now() + offset * 864e5).toISOString().slice(0, 10);

async function family(t, policies, ...words) {
    const site = new Site();
    for (const [name, policy] of Object.entries(policies)) {
        site.login(name);
        if (policy !== null) site.workspace(`family/${name}`, policy);
    }
    const server = await site.serve(t, '--each', 'family', ...words);
    /** What the phone is told of each other person, by name. */
    const post = async (name, message = '') => {
        const reply = await server.phone(name, message);
        assert.equal(reply.status, 200);
        const told = {};
        for (const {_type, topic, ...rest} of await reply.json()) {
            Object.assign((told[topic.split('/')[1]] ??= {}), rest);
        }
        return told;
    };
    let clock = hour(0);
    /** What the viewer sees once noor has gone somewhere. */
    const view = async (viewer, place, acc) => {
        await post('noor', fix(place, (clock += 60), acc));
        return (await post(viewer)).noor;
    };
    return {site, server, post, view};
}

const precision = (seen, {lat, lon}) =>
    seen === undefined ? 'nothing' : seen.lat === lat && seen.lon === lon ? 'exact' : seen.acc;

test('three phones over a day', async t => {
    const {site, server, post} = await family(t, {
        noor:
            PLACES +
            sees('omar', 'location') +
            sees('lena', 'location', 'inside(C, work)') +
            sees('lena', 'town') +
            HIDDEN,
        omar: PLACES + sees('noor', 'neighbourhood'),
        lena: '',
    });
    for (const [hours, place, byOmar, byLena] of [
        [7, HOME, 'exact', 8000],
        [9, WORK, 'exact', 'exact'],
        [12, CLINIC, 'nothing', 'nothing'],
        [14, WORK, 'exact', 'exact'],
        [18, PARK, 'exact', 8000],
        [22, HOME, 'exact', 8000],
    ]) {
        await post('noor', fix(place, hour(hours)));
        const omar = await post('omar', fix(PARK, hour(hours) + 1));
        const lena = await post('lena', fix(HOME, hour(hours) + 2));
        assert.deepEqual(
            [precision(omar.noor, place), precision(lena.noor, place)],
            [byOmar, byLena],
        );
        assert.deepEqual([omar.lena, omar.omar, lena.omar], [undefined, undefined, undefined]);
        assert.equal(precision((await post('noor')).omar, PARK), 800);
    }

    // Only the latest fix is told, with only these members, whoever it claims to be from.
    const extras = {batt: 9, SSID: 'attic', inregions: ['x'], topic: 'owntracks/lena/x', tid: 'le'};
    await post('noor', fix(HOME, hour(23)));
    await post('noor', {...fix(PARK, hour(23), 12), ...extras});
    await post('noor', fix(WORK, hour(10)));
    await post('noor', fix(WORK, Math.floor(Date.now() / 1000) + 86_400));
    const topic = 'owntracks/noor/phone';
    assert.deepEqual(await (await server.phone('omar', '')).json(), [
        {_type: 'card', tid: 'no', name: 'noor', topic},
        {_type: 'location', tid: 'no', ...PARK, tst: hour(23), acc: 12, topic},
    ]);

    // What was acknowledged outlives a kill, and is the owner's to learn from and to forget.
    await server.stop('SIGKILL');
    assert.equal(server.log, '');
    assert.notEqual(site.json('-C', 'family/noor', 'places').length, 0);
    const forgot = site.tacit('-C', 'family/noor', 'forget', '--to', '2025-03-04').stdout;
    assert.equal(forgot, 'Forgot 0 decisions and 8 positions.\n');
    const again = await site.serve(t, '--each', 'family');
    assert.equal((await again.phone('noor', fix(HOME, hour(22)))).status, 200);
    assert.deepEqual(await (await again.phone('omar', '')).json(), []);
});

test('what is shown of one fix', async t => {
    const {site, server, post, view} = await family(t, {noor: '', omar: null});
    const policy = (...rules) => site.replace('family/noor/policy.pl', PLACES + rules.join(''));
    const north = (place, metres) => ({...place, lat: place.lat + 0.001 + metres / 111_195});

    await t.test('is nothing if its accuracy circle touches a denied place', async () => {
        for (const rules of [
            sees('omar', 'location') + sees('omar', 'town') + HIDDEN,
            sees('omar', 'location', '\\+ inside(C, clinic)'),
        ]) {
            policy(rules);
            assert.ok(await view('omar', north(CLINIC, 100), 99));
            assert.equal(await view('omar', north(CLINIC, 100), 101), undefined);
            assert.equal(await view('omar', HOME, 50_000), undefined);
            // 100 m north and 100 m east of the corner.
            const corner = {...north(CLINIC, 100), lon: CLINIC.lon + 0.002 + 100 / 67_900};
            assert.ok(await view('omar', corner, 135));
            assert.equal(await view('omar', corner, 145), undefined);
        }
        policy(sees('omar', 'location', 'inside(C, work)'));
        assert.ok(await view('omar', WORK, 200));
        policy(
            'cuboid(isle, box(-17, -180, -16, -179), always).\n',
            sees('omar', 'location', '\\+ inside(C, isle)'),
        );
        assert.ok(await view('omar', {lat: -16.5, lon: 179.999}, 100));
        assert.equal(await view('omar', {lat: -16.5, lon: 179.999}, 110), undefined);
    });

    await t.test('is the same anywhere in a cell of the grid', async () => {
        policy(sees('omar', 'neighbourhood'), sees('omar', 'town'));
        const cells = new Set();
        for (let step = 0; step < 12; ++step) {
            const place = {lat: 52.3701 + step * 0.0008, lon: 4.89 + step * 0.0008};
            const {lat, lon, acc} = await view('omar', place, 5 + step);
            assert.ok(Math.hypot(lat - place.lat, (lon - place.lon) * 0.61) * 111_195 < acc);
            cells.add(String([lat, lon, acc]));
        }
        assert.ok(cells.size <= 2, [...cells].join(' '));
    });

    await t.test('may be just the name of a place that its rule names, with its time', async () => {
        policy(sees('omar', 'place_name'), sees('omar', 'place_name', 'inside(C, work)'), HIDDEN);
        const card = async place => (await view('omar', place))?.name;
        assert.match(await card(WORK), /^noor \(at work, 4 Mar 00:\d\d\)$/);
        assert.match(await card(HOME), /^noor \(elsewhere, 4 Mar 00:\d\d\)$/);
        // The card is withdrawn, and once more in case that reply was lost.
        assert.deepEqual(await view('omar', CLINIC), {tid: 'no', name: 'noor'});
        assert.deepEqual([await card(CLINIC), await card(CLINIC)], ['noor', undefined]);
    });

    await t.test('must be allowed both now and when it was taken', async () => {
        const between = (from, to) =>
            sees('omar', 'location', `between_dates(C, '${from}', '${to}')`);
        policy(between('2025-03-04', day(2)));
        assert.ok(await view('omar', HOME));
        policy(between('2025-03-04', day(-2)));
        assert.equal(await view('omar', HOME), undefined);
        policy(between('2025-03-05', day(2)));
        assert.equal(await view('omar', HOME), undefined);
    });

    await t.test('raises no question', async () => {
        policy('policy(ask, omar, see, noor, location, _).\n');
        assert.equal(await view('omar', HOME), undefined);
        assert.ok(site.json('-C', 'family/noor', 'ask').every(({id}) => id === undefined));
    });

    await t.test('is not changed by other messages', async () => {
        policy(sees('omar', 'location'));
        const {tst} = await view('omar', HOME);
        for (const message of [
            {...fix(WORK, tst + 5), _type: 'transition'},
            {_type: 'encrypted', data: 'x'},
            fix({lat: 91, lon: 4}, tst + 5),
            fix(WORK, undefined),
            {},
        ]) {
            await post('noor', message);
        }
        assert.equal((await server.phone('noor', '{"_type":')).status, 400);
        assert.equal(precision((await post('omar', fix(WORK, tst))).noor, HOME), 'exact');
        await eventually(() => /omar has no workspace/.test(server.log));
        assert.doesNotMatch(server.log, new RegExp(`52\\.3|${site.secrets.noor}`));
    });
});

test("one owner's policy does not touch another's", async t => {
    const open = sees('omar', 'location');
    const {site, server, post} = await family(
        t,
        {
            noor: `is_a(omar, friend).\n${sees('X', 'location', 'is_a(X, friend), nonvar(C)')}`,
            nora: `is_a(lena, friend).\n${sees('X', 'location', 'is_a(X, friend), nonvar(C)')}`,
            broken: `${open}policy(deny,`,
            stuck: `${open}policy(deny, _, _, _, _, _) :- repeat, fail.\n`,
            omar: null,
        },
        '--trust',
    );
    for (const name of ['broken', 'stuck', 'noor']) await post(name, fix(HOME, hour(9)));
    await post('nora', fix(WORK, hour(9)));
    assert.deepEqual(Object.keys(await post('omar')), ['noor']);
    assert.match(server.log, /family\/broken\/policy.pl:2.*error/);

    const owners = ['noor', 'nora', 'broken', 'nobody', '../family/noor', undefined];
    const {evaluations} = await server.evaluateAll({
        ...request('omar', 'see', 'location'),
        evaluations: owners.map(target => ({
            context: {target, time: '2025-03-04T09:00Z', ...HOME},
        })),
    });
    assert.deepEqual(
        evaluations.map(({decision, context}) => context.error?.status ?? decision),
        [true, false, 500, 404, 404, 404],
    );

    // Owners come, go and mend their policies while it runs. Fixes were kept all along.
    for (const name of ['broken', 'nora']) site.replace(`family/${name}/policy.pl`, open);
    rmSync(site.path('family/stuck'), {recursive: true});
    site.workspace('family/Zoë', open);
    site.login('Zoë');
    await post('Zoë', fix(PARK, hour(9)));
    const told = await post('omar');
    assert.deepEqual(Object.keys(told), ['Zoë', 'broken', 'noor', 'nora']);
    assert.equal(new Set(Object.values(told).map(({tid}) => tid)).size, 4);
});

test('--default changes what a phone is taken to ask', async t => {
    const policy = 'policy(allow, omar, read, noor, whereabouts, safety).\n';
    const words = ['action=read', 'resource=whereabouts', 'purpose=safety'];
    const defaults = words.flatMap(word => ['--default', word]);
    const {view} = await family(t, {noor: policy, omar: null}, ...defaults);
    assert.equal(precision(await view('omar', HOME), HOME), 'exact');
});

test('a fix is acknowledged only once it is kept', async t => {
    const {site, server, view} = await family(t, {noor: sees('omar', 'location'), omar: null});
    // The owner's commands hold this lock for as long as they run.
    const holder = spawn('flock', [site.path('family/noor'), 'sh', '-c', 'echo; cat']);
    t.after(() => holder.stdin.end());
    await once(holder.stdout, 'data');
    site.replace('family/noor/policy.pl', sees('omar', 'town'));
    assert.equal(precision(await view('omar', HOME), HOME), 8000);

    // The database must be at rest when it is copied, and the server lists that view a moment later.
    const file = site.path('family/noor/tacit.db');
    await eventually(
        () => readFileSync(file).includes('noortown') && !existsSync(`${file}-journal`),
    );
    const database = readFileSync(file);
    site.replace('family/noor/tacit.db', 'not a database'.repeat(100));
    assert.equal((await server.phone('noor', fix(WORK, hour(9)))).status, 503);
    assert.deepEqual(await (await server.phone('omar', '')).json(), []);
    site.replace('family/noor/tacit.db', database);
    assert.equal((await server.phone('noor', fix(WORK, hour(9)))).status, 200);
    await eventually(() => /tacit.db: error/.test(server.log));
});

test('a workspace of format 1 is served', async t => {
    const site = new Site();
    cpSync(join(root, 'tests/data/workspace-v1'), site.path('family/noor'), {recursive: true});
    site.write('family/noor/policy.pl', 'policy(ask, omar, see, _, _, _).\n');
    const server = await site.serve(t, '--each', 'family');
    const {context} = await server.evaluate(request('omar', 'see', 'location', {target: 'noor'}));
    assert.equal(context.ask, true);
    assert.equal(site.json('-C', 'family/noor', 'ask', '--limit', '1')[0].id, 1);
});

test('a workspace of format 2 is served, though it defined a built-in for itself', async t => {
    const site = new Site();
    cpSync(join(root, 'tests/data/workspace-v2'), site.path('family/noor'), {recursive: true});
    const server = await site.serve(t, '--each', 'family');
    const pays = name => server.allows(name, 'pay', 'bill', {target: 'noor', amount: 20});
    assert.deepEqual([await pays('bob'), await pays('ann')], [true, false]);
    site.login('noor');
    assert.equal((await server.phone('noor', fix(HOME, hour(9)))).status, 200);
    const paused = await server.post('/pause', {}, basic('noor', site.secrets.noor));
    assert.deepEqual(await paused.json(), {paused: true, until: null});
});
