// The page beside a running server: requests that wait, overrides, dates and the pause.

import assert from 'node:assert/strict';
import test from 'node:test';
import {eventually, Site} from '../serve/server.mjs';
import {requireProgram} from '../support/program.mjs';
import {
    field,
    open,
    PEOPLE,
    PLACES,
    press,
    preview,
    review,
    rule,
    save,
    says,
    SPOTS,
    told,
} from './browser.mjs';

async function serving(t, rules) {
    const site = new Site();
    site.workspace('w', PEOPLE + PLACES + rules);
    const server = await site.serve(t, '-C', 'w', '--default', 'target=noor');
    return {site, sees: asking(server)};
}

const asking =
    server =>
    (name, time = '2025-03-03T10:00', [lat, lon] = SPOTS.work) =>
        server.allows(name, 'see', 'location', {time, lat, lon, purpose: 'company'});

/** Another server for the same workspace, whose clock is so many hours ahead. */
async function later(t, site, hours) {
    const library = site.run(requireProgram('faketime'), '-m', 'now', 'printenv', 'LD_PRELOAD');
    const clock = {
        LD_PRELOAD: library.stdout.trim(),
        FAKETIME: `+${hours}h`,
        FAKETIME_DONT_FAKE_MONOTONIC: '1',
    };
    const words = ['--logins', 'logins', '-C', 'w', '--default', 'target=noor'];
    return asking(await site.start(t, words, clock));
}

const card = (page, name) => page.locator('article').filter({hasText: `May ${name} see your`});
const reply = (page, name, word) =>
    card(page, name).getByRole('button', {name: word, exact: true}).click();

test('the owner answers the requests that wait', async t => {
    const {site, sees} = await serving(t, rule('ask', 'contact', 'inside(C, work)'));
    for (const name of ['ana', 'ben', 'mum']) assert.equal(await sees(name), false);
    await review(site, async page => {
        await open(page, 'Questions');
        await says(page, 'May ana see your location for company at work, on Monday 3 March 2025');
        await says(page, /adds the rule: mum can see your location.* at work/);
        await reply(page, 'ana', 'Once');
        await told(page, 'will be allowed');
        await reply(page, 'ben', 'No');
        await told(page, 'stays denied');
        await reply(page, 'mum', 'Always');
        assert.match(await preview(page), /Can now see your location for company at work[^]*mum/);
        await press(page, 'Allow');
        await told(page, 'Saved');
        const decisions = [];
        for (const name of ['ana', 'ana', 'ben', 'mum', 'mum']) decisions.push(await sees(name));
        assert.deepEqual(decisions, [true, false, false, true, true]);
        await press(page, 'Undo');
        await told(page, 'Undid');
        assert.equal(await sees('mum'), false);
    });
});

test('Once is for that place and that hour, No for a day, and each can be undone', async t => {
    const {site, sees} = await serving(t, rule('ask', 'contact'));
    const waiting = () =>
        site
            .json('-C', 'w', 'ask')
            .filter(({id}) => id)
            .map(({subject}) => subject);
    await review(site, async page => {
        await open(page, 'Questions');
        for (const name of ['ana', 'ben', 'mum']) await sees(name);
        await page.getByRole('link', {name: /Questions.*3/}).waitFor();
        for (const word of ['Once', 'No']) {
            await reply(page, 'mum', word);
            await press(page, 'Undo');
            await told(page, 'waits again');
        }
        assert.deepEqual([await sees('mum'), site.json('-C', 'w', 'suggest')], [false, []]);
        await reply(page, 'ana', 'Once');
        await told(page, 'will be allowed');
        await reply(page, 'ben', 'No');
        await told(page, 'stays denied');
    });
    assert.equal(await sees('ana', undefined, SPOTS.home), false);

    const soon = await later(t, site, 2);
    assert.deepEqual([await soon('ana'), await soon('ben')], [false, false]);
    assert.ok(!waiting().includes('ben'));
    const tomorrow = await later(t, site, 25);
    await tomorrow('ben');
    assert.ok(waiting().includes('ben'));
});

test('taking back an override removes that decision alone, and restores what it replaced', async t => {
    const site = new Site();
    site.workspace('w', 'policy(allow, ann, pay, _, invoice, _).\n');
    const rows = [100, 150, 200, 250].map(amount => `allow,ann,pay,invoice,${amount}\n`);
    site.write('pay.csv', `decision,subject,action,resource,amount\n${rows.join('')}`);
    site.tacit('-C', 'w', 'record', 'pay.csv', '--attribute', 'amount');
    const score = () => site.tacit('-C', 'w', 'score', '--json').stdout;
    const before = score();
    const server = await site.serve(t, '-C', 'w');
    await server.allows('ann', 'pay', 'invoice', {amount: 150});
    await review(site, async page => {
        const {origin, search} = new URL(page.url());
        await eventually(
            async () => (await (await fetch(`${origin}/accesses${search}`)).json())[0],
        );
        await open(page, 'Activity');
        await page.getByRole('button', {name: 'Override'}).click();
        await told(page, 'should have been denied');
        assert.notEqual(score(), before);
        await page.getByRole('button', {name: 'Take back'}).click();
        await told(page, 'Taken back');
        assert.equal(score(), before);
    });
});

test('an override is a decision, which suggest learns from and forget erases', async t => {
    const {site, sees} = await serving(t, rule('allow', 'family'));
    for (const name of ['mum', 'mum', 'ana', '<b>eve</b>']) await sees(name);
    await review(site, async page => {
        const address = new URL(page.url());
        const listed = async () =>
            (await fetch(`${address.origin}/accesses${address.search}`)).json();
        await eventually(async () => (await listed()).length === 3);
        await open(page, 'Activity');
        const row = name => page.getByRole('listitem').filter({hasText: name});
        assert.match(await row('mum').innerText(), /2 times[^]*Allowed/);
        assert.match(await row('<b>eve</b>').innerText(), /Denied/);
        for (const name of ['mum', 'ana']) {
            await row(name).getByRole('button', {name: 'Override'}).click();
            await row(name).getByText('You said').waitFor();
        }
        await row('mum').getByRole('button', {name: 'Take back'}).click();
        await told(page, 'Taken back');
        const [best] = site.json('-C', 'w', 'suggest');
        assert.deepEqual([best.fixes.allowed, best.fixes.denied], [1, 0]);
        site.tacit('-C', 'w', 'accept', best.id);
        assert.equal(await sees('ana'), true);

        await eventually(async () => (await listed()).length === 4);
        site.tacit('-C', 'w', 'forget', '--subject', 'ana');
        assert.equal((await listed()).length, 2);
        site.tacit('-C', 'w', 'forget', '--from', '2025-03-04');
        assert.deepEqual(await listed(), []);
    });
});

test('sharing can be paused, and can end on a date', async t => {
    const {site, sees} = await serving(t, rule('allow', 'family'));
    const before = site.read('w/policy.pl');
    await review(site, async page => {
        const pause = page.getByRole('switch', {name: 'Pause sharing'});
        await pause.click();
        await says(page, 'every request is denied');
        assert.deepEqual([await pause.isChecked(), await sees('mum')], [true, false]);
        await pause.click();
        assert.match(await preview(page), /Can now see your location[^]*mum/);
        await press(page, 'Resume');
        await told(page, 'resumed');
        assert.equal(site.read('w/policy.pl').trim(), before.trim());

        await press(page, 'Edit');
        await page.getByText('Only between two dates').click();
        await field(page, 'First day').fill('2025-03-04');
        assert.match(await preview(page), /Give both/);
        await field(page, 'Last day').fill('2025-03-03');
        assert.match(await preview(page), /before the first/);
        await field(page, 'Last day').fill('2025-03-05');
        assert.match(
            await preview(page),
            /4 March 2025.* 5 March 2025[^]*no longer see your location.*until 3 March 2025 and from 6 March 2025 on/,
        );
        await save(page);
        const days = [];
        for (const time of ['03T23:59', '04T00:00', '05T23:59', '06T00:00']) {
            days.push(await sees('mum', `2025-03-${time}`));
        }
        assert.deepEqual(days, [false, true, true, false]);

        await press(page, 'Edit');
        assert.equal(await field(page, 'Last day').inputValue(), '2025-03-05');
        await press(page, 'Any day');
        await preview(page);
        await save(page);
        assert.equal(await sees('mum'), true);
    });
});
