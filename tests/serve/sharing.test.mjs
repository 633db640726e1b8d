// What a person does from their phone: share, pause, ask and answer.

import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import test from 'node:test';
import {setTimeout as pause} from 'node:timers/promises';
import {root} from '../support/program.mjs';
import {
    CLINIC,
    HIDDEN,
    HOME,
    Household,
    now,
    PARK,
    placeOf,
    receiver,
    sees,
    WORK,
} from './household.mjs';
import {eventually} from './server.mjs';

test('sharing for a while', async t => {
    const home = await Household.of(t, {
        noor: HIDDEN + sees('lena', 'town'),
        omar: null,
        lena: null,
    });
    await home.go('noor', HOME);

    await t.test('with a person, except where a deny rule holds', async () => {
        assert.equal(await home.pin('omar'), undefined);
        const {id} = await home.ok('noor', '/share', {with: 'omar', seconds: 3600});
        assert.deepEqual(
            [placeOf(await home.pin('omar')), placeOf(await home.locate('omar'))],
            [HOME, HOME],
        );
        assert.equal((await home.pin('lena')).acc, 8000);
        assert.match(
            (await home.recorded('noor')).join(),
            /^allow,omar,see,noor,location,,.*,52.3702,4.8952$/,
        );
        await home.go('noor', CLINIC);
        assert.deepEqual([await home.pin('omar'), await home.locate('omar')], [undefined, null]);
        assert.deepEqual((await home.ok('noor', '/sharing')).withheld, [id]);
        await home.go('noor', WORK);
        const {withheld, allowed} = await home.ok('noor', '/sharing');
        assert.deepEqual([withheld, allowed], [[], [{to: 'lena', precision: 'town'}]]);
        await home.ok('noor', '/unshare', {id, undo: true});
        assert.deepEqual([await home.pin('omar'), await home.recorded('noor')], [undefined, []]);
    });

    await t.test('by a link, at its own precision, until it is ended', async () => {
        home.policy('noor', HIDDEN, sees('_', 'location'));
        const {id, link} = await home.ok('noor', '/share', {
            seconds: 3600,
            precision: 'neighbourhood',
        });
        const {pathname} = new URL(link);
        assert.equal((await home.ok({}, pathname)).acc, 800);
        assert.match(String(await home.ok({Accept: 'text/html'}, pathname)), /^<!doctype/);
        assert.equal((await home.call({}, `${pathname}0`)).status, 404);
        await home.go('noor', CLINIC);
        assert.deepEqual(Object.keys(await home.ok({}, pathname)), ['name', 'until']);
        await home.ok('noor', '/unshare', {id});
        assert.equal((await home.call({}, pathname)).status, 404);
        home.policy('noor', HIDDEN);
    });

    await t.test('until its time', async () => {
        await home.go('noor', PARK);
        const {link} = await home.ok('noor', '/share', {seconds: 1});
        const {until} = await home.ok('noor', '/share', {
            with: 'omar',
            seconds: 1,
            precision: 'town',
        });
        await pause(until * 1000 - Date.now() + 50);
        assert.equal(await home.pin('omar'), undefined);
        assert.equal((await fetch(link)).status, 404);
    });

    await t.test('is refused if it makes no sense', async () => {
        for (const body of [
            {with: 'omar'},
            {with: 'omar', seconds: 0},
            {with: 'omar', seconds: '60'},
            {with: 'omar', seconds: 1e12},
            {with: 'omar', seconds: 60, precision: 'street'},
            {with: 'nobody', seconds: 60},
            {with: 'noor', seconds: 60},
            {with: '', seconds: 60},
            {whom: 'omar', seconds: 60},
        ]) {
            assert.equal(
                (await home.call('noor', '/share', body)).status,
                422,
                JSON.stringify(body),
            );
        }
        assert.equal((await home.call('noor', '/share', {with: 7, seconds: 60})).status, 400);
        assert.equal((await home.call('omar', '/share', {with: 'noor', seconds: 60})).status, 403);
    });
});

test('a fix that is taken during a pause is never shown', async t => {
    const home = await Household.of(t, {noor: sees('omar', 'location'), omar: null, lena: null});
    await home.go('noor', HOME);
    await home.ok('noor', '/share', {with: 'lena', seconds: 3600});
    const seen = async () => [placeOf(await home.pin('omar')), placeOf(await home.pin('lena'))];

    assert.equal((await home.ok('noor', '/pause', {seconds: 3600})).paused, true);
    const during = now();
    await home.go('noor', WORK);
    await home.go('noor', WORK, {tst: during + 300});
    assert.deepEqual([...(await seen()), await home.locate('omar')], [undefined, undefined, null]);
    await home.ok('noor', '/pause', {seconds: 0});
    await home.go('noor', PARK, {tst: during}); // The phone had queued it.
    assert.deepEqual(await seen(), [HOME, HOME]);
    assert.match((await home.recorded('noor')).at(-1), /^deny,omar,see,noor,location,,.*,52.3702,/);

    // However it was made.
    const policy = home.read('family/noor/policy.pl');
    home.replace('family/noor/policy.pl', `${policy}policy(deny, _, _, _, _, _).\n`);
    await home.go('noor', WORK);
    home.replace('family/noor/policy.pl', policy);
    assert.deepEqual(await seen(), [HOME, HOME]);

    // One that ends while the server is down is ended when it starts.
    await home.ok('noor', '/pause', {seconds: 1});
    await home.server.stop('SIGKILL');
    await home.open(t);
    await eventually(() => home.pin('omar'));
    assert.equal(home.read('family/noor/policy.pl'), policy);
    await home.go('noor', PARK, {tst: now() + 2});
    assert.deepEqual(await seen(), [PARK, PARK]);
});

test('two pauses at one place suggest hiding it, and one suggests nothing', async t => {
    const home = await Household.of(t, {noor: sees('omar', 'location'), omar: null});
    await home.go('noor', WORK);
    const offersAfterPause = async () => {
        for (const seconds of [60, 0]) await home.ok('noor', '/pause', {seconds});
        return (await home.ok('noor', '/suggestions')).map(({after}) => after[0]?.sentence);
    };
    assert.deepEqual(await offersAfterPause(), []);
    await pause(1000);
    assert.deepEqual(await offersAfterPause(), ['Nobody can see your location at work.']);

    await pause(1000);
    await home.go('noor', PARK, {tst: now() + 5});
    await offersAfterPause();
    await pause(1000);
    assert.match((await offersAfterPause()).join(), /Nobody can see your location in an area of/);
});

test('asking where someone is', async t => {
    const ntfy = await receiver(t);
    const rules = HIDDEN + sees('lena', 'town') + 'policy(deny, ex, _, _, _, _).\n';
    const home = await Household.of(
        t,
        {noor: rules, omar: '', lena: null, ex: null},
        '--notify',
        ntfy.address,
    );
    await home.go('noor', HOME);
    const waiting = () => home.ok('noor', '/questions');

    await t.test('tells nothing by a refusal', async () => {
        for (const owner of ['nobody', 'lena', 'ex', '../noor', 'noor']) {
            assert.equal(await home.locate('ex', {owner}), null);
        }
        assert.deepEqual(await waiting(), []);
        assert.equal((await home.call('ex', '/locate', {})).status, 400);
    });

    await t.test('once gives that position, once', async () => {
        assert.deepEqual([await home.locate('omar'), await home.locate('omar')], [null, null]);
        const {topic} = (await home.ok('noor', '/account')).notices;
        await eventually(() => ntfy.received.length);
        assert.deepEqual(
            ntfy.received.map(({url, body}) => [url, body]),
            [[`/${topic}`, 'omar asks where you are.']],
        );
        const [{id}] = await waiting();
        assert.equal((await home.call('omar', `/questions/${id}`, {answer: 'once'})).status, 422);
        await home.answer('noor', 'once');
        await home.go('noor', WORK);
        assert.deepEqual(placeOf((await home.ok('omar', '/map'))[0]), HOME);
        assert.deepEqual(placeOf(await home.locate('omar')), HOME);
        assert.equal(await home.locate('omar'), null);
        await eventually(() => ntfy.received.some(({body}) => body === 'noor has answered you.'));
    });

    await t.test('no is not asked again, and always is for just that purpose', async () => {
        await home.answer('noor', 'no');
        assert.deepEqual([await home.locate('omar'), await waiting()], [null, []]);
        await home.locate('omar', {purpose: 'dinner'});
        await home.answer('noor', 'always');
        assert.deepEqual(placeOf(await home.locate('omar', {purpose: 'dinner'})), WORK);
        assert.equal(await home.pin('omar'), undefined);
        assert.equal((await home.recorded('noor')).length, 3);
    });

    await t.test('gives what is allowed, unless more is wanted', async () => {
        assert.deepEqual([(await home.locate('lena')).acc, await waiting()], [8000, []]);
        await Promise.all(
            [...'abcdef'].map(purpose => home.locate('lena', {exact: true, purpose})),
        );
        assert.equal((await waiting()).length, 3);
    });

    await t.test('is listed, and so is what a phone is sent, but not what it is not', async () => {
        for (let post = 0; post < 20; ++post) await Promise.all([home.pin('lena'), home.pin('ex')]);
        const listed = async pattern =>
            (await home.ok('noor', '/accesses')).filter(({sentence}) => pattern.test(sentence));
        await eventually(async () => (await listed(/lena.* town/)).length === 1);
        assert.deepEqual(
            (await listed(/May ex/)).map(({times}) => times),
            [1],
        );
        assert.deepEqual((await home.ok('noor', '/sharing')).seen.map(({by}) => by).sort(), [
            'lena',
            'omar',
        ]);
    });
});

test('two firms are told once, and a third is then allowed, except at the clinic', async t => {
    const people = {charles: HIDDEN, zCars: null, qCabs: null, aceTaxis: null, shadyRides: null};
    const home = await Household.of(t, people);
    home.replace('family/charles/knowledge.pl', readFileSync(`${root}/examples/taxi/knowledge.pl`));
    const ask = (firm, purpose = 'pickup') => home.locate(firm, {owner: 'charles', purpose});
    for (const [firm, place] of [
        ['zCars', HOME],
        ['qCabs', WORK],
    ]) {
        await home.go('charles', place);
        assert.equal(await ask(firm), null);
        await home.answer('charles', 'once');
        assert.deepEqual(placeOf(await ask(firm)), place);
    }
    const [best] = await home.ok('charles', '/suggestions');
    assert.deepEqual(
        best.after.map(({sentence}) => sentence),
        ['Any regFirm can see your location for pickup.'],
    );
    await home.ok('charles', '/accept', {id: best.id});

    await home.go('charles', PARK);
    assert.deepEqual(placeOf(await ask('aceTaxis')), PARK);
    assert.deepEqual([await ask('shadyRides'), await ask('aceTaxis', 'advertising')], [null, null]);
    await home.go('charles', CLINIC);
    assert.equal(await ask('aceTaxis'), null);
});
