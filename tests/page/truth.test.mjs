// What the page says of each kind of change, and of a policy's faults.

import assert from 'node:assert/strict';
import test from 'node:test';
import {Sandbox} from '../support/program.mjs';
import {
    field,
    noor,
    open,
    PHONE,
    press,
    preview,
    review,
    rule,
    save,
    says,
    tick,
    told,
} from './browser.mjs';

const HIDDEN = 'policy(deny, _, see, noor, location, _, C) :- inside(C, home).\n';
const card = (page, text) => page.locator('article.rule').filter({hasText: text});
const on = (page, text, name) => card(page, text).getByRole('button', {name, exact: true}).click();
async function openOwn(page) {
    await page.getByRole('link', {name: 'You', exact: true}).click();
    await says(page, 'Where you have been');
}
const give = (page, ...files) =>
    page
        .locator('[type=file]')
        .first()
        .setInputFiles(
            files.map(([name, text]) => ({
                name,
                mimeType: 'text/plain',
                buffer: Buffer.from(text),
            })),
        );

test('during a pause, a change says who will gain on resuming', () =>
    review(
        noor(`${rule('allow', 'family')}${HIDDEN}policy(deny, _, _, _, _, _).\n`),
        async page => {
            await on(page, 'at home', 'Delete');
            assert.match(await preview(page), /when it resumes[^]*Can now see.* at home[^]*mum/);
            await press(page, 'Cancel');
            await press(page, 'New rule');
            await tick(page, 'Anyone');
            assert.match(await preview(page), /strangers included[^]*when it resumes/);
            await page.keyboard.press('Escape');
            await says(page, 'This is not saved yet');
        },
    ));

test('someone whom a rule names is shown to keep access on leaving, and it can be ended', () => {
    const sandbox = noor('is_a(dad, family).\npolicy(allow, dad, see, noor, location, _).\n');
    return review(sandbox, async page => {
        await open(page, 'People');
        await press(page, 'Take dad out of family');
        assert.match(await preview(page), /Can still see your location[^]*dad/);
        await tick(page, 'End that access too');
        assert.match(await preview(page), /Can no longer see your location[^]*dad/);
        await save(page);
        assert.ok(!sandbox.allows('dad', 'work'));

        await open(page, 'History');
        await page.locator('li', {hasText: 'Version 3'}).getByText('In force').waitFor();
    });
});

test('a move names the deny rule and its place, and going back says who gains', () => {
    const sandbox = noor(
        `is_a(kim, family).\n${rule('allow', 'contact')}${rule('deny', 'colleague', 'inside(C, home)')}`,
    );
    return review(sandbox, async page => {
        await open(page, 'People');
        await tick(page, 'Tick kim');
        await field(page, 'Circle for those ticked').fill('Colleague');
        await press(page, 'Move them there');
        assert.match(await preview(page), /no longer see.* at home[^]*kim[^]*rule: No colleague/);
        await save(page);
        assert.match(sandbox.policy(), /is_a\(kim, colleague\)/);
        assert.match(sandbox.tacit('-C', 'w', 'undo', '--to', '2').stdout, /gains +kim: at home/);

        await field(page, 'Names, with commas between').fill('Ana');
        await field(page, 'Circle').fill('family');
        await press(page, 'Add');
        await says(page, 'Is Ana the same person as ana?');
    });
});

test('narrowing an allow rule leaves a deny rule that has the same fields', () => {
    const sandbox = noor(rule('allow', 'contact') + rule('deny', 'contact', 'inside(C, home)'));
    return review(sandbox, async page => {
        await on(page, 'Any contact can', 'Edit');
        await tick(page, 'Any contact');
        await tick(page, 'Family');
        await preview(page);
        await save(page);
        assert.ok(sandbox.policy().includes(rule('deny', 'contact', 'inside(C, home)')));
        assert.deepEqual(
            [sandbox.allows('mum', 'work'), sandbox.allows('ana', 'work')],
            [true, false],
        );
    });
});

test("each finding is on its rule, in check's words, and a rule that has ended says so", () => {
    const sandbox = noor(
        rule('allow', 'contact') +
            rule('deny', 'collegue') +
            rule('allow', 'family', "between_dates(C, '2020-01-01', '2020-01-02')"),
    );
    const {message} = sandbox.json('-C', 'w', 'check').find(({kind}) => kind === 'unknown_class');
    return review(sandbox, async page => {
        await card(page, 'No collegue').getByText(message).waitFor();
        await card(page, '2020').getByText('This rule has ended').waitFor();
    });
});

test('files given together are all read, a doubt is a choice, and a wrong file is removed', () => {
    const sandbox = noor();
    const table = (name, time) => `decision,subject,time\nallow,${name},${time}\n`;
    return review(sandbox, async page => {
        await openOwn(page);
        await give(
            page,
            ['plain.csv', table('ana', '2025-03-04 10:00')],
            ['doubtful.csv', table('ben', '04/03/2025 10:00')],
        );
        await page.getByRole('button', {name: 'The day is first'}).waitFor();
        assert.doesNotMatch(await page.locator('body').innerText(), /--[a-z]/);
        await press(page, 'The day is first');
        await told(page, 'Recorded 1 decision');
        await press(page, 'Remove plain.csv');
        await press(page, 'Remove');
        await told(page, 'Removed plain.csv');
        const offered = JSON.stringify(sandbox.json('-C', 'w', 'suggest'));
        assert.match(offered, /ben.*4 March 2025/);
        assert.doesNotMatch(offered, /\bana\b/);
    });
});

test('a large address book goes to People, and is searched and sorted in bulk on a phone', () => {
    const sandbox = noor();
    const cards = Array.from(
        {length: 1500},
        (_, i) => `BEGIN:VCARD\nVERSION:3.0\nFN:${i % 100 ? 'Sam' : 'Zoë'} ${i}\nEND:VCARD\n`,
    );
    const sort = async page => {
        await openOwn(page);
        await give(page, ['book.vcf', cards.join('')]);
        await told(page, 'Read book.vcf');
        await field(page, 'Find').fill('zoe');
        await says(page, '15 names found');
        await press(page, 'Tick all found');
        await field(page, 'Circle for those ticked').fill('Work');
        await press(page, 'Put them there');
        await press(page, 'Add these people');
        await told(page, 'Saved');
        assert.equal(sandbox.policy().match(/is_a\('Zoë/g).length, 15);
        assert.doesNotMatch(await page.locator('body').innerText(), /Works|a Work/);
    };
    return review(sandbox, sort, PHONE);
});

test("an engineer's limit is edited, and nothing speaks of contacts or of sharing", () => {
    const sandbox = new Sandbox();
    sandbox.tacit('init', 'w');
    sandbox.write(
        'w/policy.pl',
        'policy(allow, ann, scale, _, pods, _, C) :- attribute(C, replicas, N), N =< 10.\n',
    );
    return review(sandbox, async page => {
        assert.doesNotMatch(await page.locator('body').innerText(), /Pause sharing|contacts/);
        await press(page, 'Edit');
        await page.locator('dialog [inputmode=decimal]').fill('20');
        assert.match(await preview(page), /Can now scale.*replicas is.*10.*20[^]*ann/);
        await save(page);
        assert.match(sandbox.read('w/policy.pl'), /=< 20/);
    });
});
