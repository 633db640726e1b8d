// Writing, changing and deleting rules and places. Nothing is saved that was not shown.

import assert from 'node:assert/strict';
import test from 'node:test';
import {
    buttonOf,
    choose,
    comeBack,
    drag,
    field,
    noor,
    open,
    PEOPLE,
    PHONE,
    PLACES,
    press,
    preview,
    review,
    rule,
    save,
    says,
    tick,
    typeEdge,
} from './browser.mjs';

const SHIFT =
    'cuboid(shift, box(52.339, 4.872, 52.341, 4.875), weekly([mon, tue], 9:00, 17:00)).\n';
const ON_SHIFT = SHIFT + '% Mine.\n' + rule('allow', 'colleague', 'inside(C, shift)');
const cell = (page, day, hour) => page.locator('[role=grid] tbody td').nth(24 * day + hour);

test('a new deny rule is about whom the owner chooses, for every purpose', () => {
    const sandbox = noor(rule('allow', 'contact'));
    sandbox.tacit('-C', 'w', 'record', '--decision=allow', '--subject=ana', '--purpose=company');
    return review(sandbox, async page => {
        await press(page, 'New rule');
        await choose(page, 'Effect', 'Deny');
        assert.match(await preview(page), /Choose whom/);
        for (const [name, hint] of [
            ['nobody', 'that very name'],
            ['everyone', 'that very name'],
            ['Mum', 'Did you mean mum?'],
            ['colleagues', 'Did you mean colleague?'],
        ]) {
            await field(page, 'Someone else').fill(name);
            const shown = await preview(page);
            assert.ok(
                shown.includes(`tacit knows nobody called "${name}"`) && shown.includes(hint),
                shown,
            );
            await buttonOf(page, 'Save anyway').waitFor();
        }
        await tick(page, 'Anyone');
        assert.match(await preview(page), /Nobody can do anything\./);
        await tick(page, 'Any colleague');
        await save(page);
        assert.deepEqual(
            [sandbox.allows('ana', 'work', undefined, 'gossip'), sandbox.allows('mum', 'work')],
            [false, true],
        );
    });
});

test('Enter previews, and a rule for anyone is called that', () => {
    const sandbox = noor();
    return review(sandbox, async page => {
        await open(page, 'Policy');
        await press(page, 'New rule');
        await field(page, 'Someone else').fill('ana');
        await page.keyboard.press('Enter');
        assert.match(await preview(page), /ana can see your location\.[^]*anywhere, at any time/);
        await tick(page, 'Anyone');
        assert.match(await preview(page), /strangers included/);
        assert.equal(sandbox.policy(), PLACES);
    });
});

test('Save waits for the preview of what was typed', () => {
    const sandbox = noor(ON_SHIFT);
    return review(sandbox, async page => {
        await press(page, 'Edit');
        assert.match(await preview(page), /Nothing has changed/);
        assert.ok(await buttonOf(page, 'Save').isDisabled());
        await typeEdge(page, 'North', 52.342);
        assert.match(await preview(page), /north edge 111 m north/);

        let release;
        const held = new Promise(resolve => (release = resolve));
        await page.route(/preview/, route => held.then(() => route.continue()));
        await typeEdge(page, 'North', 52.441);
        assert.ok(await buttonOf(page, 'Save').isDisabled());
        release();
        assert.match(await preview(page), /north edge 11,120 m north/);
        const [map, edge] = await Promise.all(
            [page.locator('dialog .map'), page.getByRole('slider', {name: 'North edge'})].map(
                part => part.boundingBox(),
            ),
        );
        assert.ok(edge.y > map.y, 'the map follows');

        await typeEdge(page, 'West', 4.88);
        assert.match(await preview(page), /round the world/);
        assert.ok(await buttonOf(page, 'Save').isDisabled());
        await typeEdge(page, 'West', 4.872);
        await save(page);
        assert.equal(sandbox.policy(), PLACES + ON_SHIFT.replace('52.341', '52.441'));
    });
});

test('a dragged edge changes that number alone, and a box is dragged whole', () => {
    const sandbox = noor(ON_SHIFT);
    const box = () => JSON.parse(`[${sandbox.policy().match(/shift, box\((.*?)\)/)[1]}]`);
    return review(sandbox, async page => {
        await press(page, 'Edit');
        const edge = page.getByRole('slider', {name: 'North edge'});
        await drag(page, edge, [0, 20]);
        assert.match(
            await preview(page),
            /no longer see your location at work except inside shift/,
        );
        const north = await edge.getAttribute('aria-valuenow');
        await save(page);
        assert.equal(sandbox.policy(), PLACES + ON_SHIFT.replace('52.341', north));

        const before = box();
        await press(page, 'Edit');
        await drag(page, buttonOf(page, 'Whole place'), [40, 0]);
        await save(page);
        const [, west, , east] = box();
        assert.ok(west > before[1] && Math.abs(east - west - (before[3] - before[1])) < 3e-5);
    });
});

test('hours are painted on a blank week, typed to the minute, and warned of at night', () => {
    const sandbox = noor();
    return review(sandbox, async page => {
        await open(page, 'Policy');
        await press(page, 'New rule');
        await tick(page, 'Family');
        await choose(page, 'Place', 'work');
        await drag(page, cell(page, 0, 9), cell(page, 4, 16));
        await field(page, 'Until').fill('17:30');
        assert.match(
            await preview(page),
            /Family can see your location at work, on weekdays from 9:00 to 17:30\./,
        );
        await cell(page, 4, 16).focus();
        for (const key of [
            'ArrowDown',
            ...Array(6).fill('ArrowRight'),
            'Space',
            'Shift+ArrowRight',
        ])
            await page.keyboard.press(key);
        assert.match(await preview(page), /It opens 2 hours a week at night/);
        await save(page);
        assert.deepEqual(
            ['03T17:29', '03T17:30', '08T23:59', '09T00:00'].map(time =>
                sandbox.allows('mum', 'work', time),
            ),
            [true, false, true, false],
        );
    });
});

test('with more hours a cuboid is still one place', () => {
    const sandbox = noor(ON_SHIFT);
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await drag(page, cell(page, 5, 10), cell(page, 5, 11));
        await save(page);
        await press(page, 'Edit');
        await typeEdge(page, 'North', 52.3405);
        await save(page);
        for (const time of ['03T10:00', '08T10:30']) {
            assert.deepEqual(
                [sandbox.allows('ana', 'work', time), sandbox.allows('ana', 'north', time)],
                [true, false],
            );
        }
        assert.ok(!sandbox.allows('ana', 'work', '05T10:00'));
    });
});

test('exclusions are drawn as such, and painting leaves their cuboids alone', () => {
    const night = 'cuboid(night, anywhere, weekly([mon], 0:00, 6:00)).\n';
    const sandbox = noor(
        night + rule('allow', 'family', '\\+ inside(C, home)', '\\+ inside(C, night)'),
    );
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await page.locator('dialog .box.outside').waitFor();
        assert.equal(await page.locator('dialog .box.draft').count(), 0);
        assert.equal(await page.locator('dialog .week i.outside').count(), 6);
        await drag(page, cell(page, 0, 3), cell(page, 0, 11));
        await save(page);
        assert.ok(sandbox.policy().startsWith(PLACES + night));
        assert.deepEqual(
            [
                ['work', '03T05:00'],
                ['work', '03T07:00'],
                ['home', '03T07:00'],
                ['work', '03T13:00'],
            ].map(at => sandbox.allows('mum', ...at)),
            [false, true, false, false],
        );
    });
});

test("painting one rule leaves another's hours, and an exception follows its rule", () => {
    const days = 'cuboid(days, anywhere, weekly([mon], 9:00, 17:00)).\n';
    const sandbox = noor(
        days +
            rule('allow', 'colleague', 'inside(C, days)') +
            rule('deny', 'colleague', 'inside(C, days)', 'inside(C, home)') +
            rule('allow', 'family', 'inside(C, days)'),
    );
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await field(page, 'Until').fill('20:00');
        await save(page);
        assert.deepEqual(
            [
                ['ana', 'work'],
                ['ana', 'home'],
                ['mum', 'work'],
            ].map(at => sandbox.allows(...at, '03T19:00')),
            [true, false, false],
        );
        assert.equal(sandbox.policy().match(/policy\(deny/g).length, 1);
    });
});

test('who, effect and place are changed; a duplicate is refused; a rule is deleted', () => {
    const sandbox = noor(ON_SHIFT + rule('allow', 'family'));
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await tick(page, 'Any colleague');
        await tick(page, 'Family');
        await tick(page, 'ben');
        await choose(page, 'Effect', 'Deny');
        await choose(page, 'Place', 'home');
        assert.match(
            await preview(page),
            /Family and ben cannot see your location at home, on Mondays and Tuesdays from 9:00/,
        );
        await save(page);
        assert.deepEqual(
            ['03T10:00', '05T10:00'].map(time => sandbox.allows('mum', 'home', time)),
            [false, true],
        );

        await press(page, 'New rule');
        await tick(page, 'Family');
        assert.match(await preview(page), /already has this rule/);
        await press(page, 'Cancel');

        await press(page, 'Delete');
        assert.match(
            await preview(page),
            /Can now see your location at home, on Mondays and Tuesdays[^]*mum/,
        );
        await save(page, 'Delete');
        assert.doesNotMatch(sandbox.policy(), /deny|hours_/);
    });
});

test('a place is left out of a rule, renamed, and deleted with its rules', () => {
    const sandbox = noor(rule('allow', 'family'));
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await press(page, 'Leave a place out');
        await choose(page, 'Except', 'home');
        await save(page);
        await open(page, 'Places');
        await press(page, 'Edit home');
        await field(page, 'Name').fill('Work');
        assert.match(await preview(page), /already a place called work/);
        await field(page, 'Name').fill('the flat');
        await save(page);
        assert.match(sandbox.policy(), /\\\+ inside\(Context, 'the flat'\)/);
        assert.deepEqual(
            [sandbox.allows('mum', 'home'), sandbox.allows('mum', 'work')],
            [false, true],
        );
        await press(page, 'Delete the flat');
        assert.match(await preview(page), /Can no longer[^]*mum/);
        await save(page, 'Delete');
        assert.doesNotMatch(sandbox.policy(), /flat|policy\(/);
    });
});

test('the editor notices a hand edit of its rule or its place, and outlives any other', () => {
    const sandbox = noor(ON_SHIFT);
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await press(page, 'Any time');
        await preview(page);
        const edited = PLACES + ON_SHIFT.replace('colleague', 'family');
        sandbox.write('w/policy.pl', edited);
        await press(page, 'Save');
        await says(page, 'Nothing was saved');
        assert.match(await preview(page), /changed elsewhere/);
        assert.ok(await buttonOf(page, 'Save').isDisabled());
        await press(page, 'Cancel');

        await press(page, 'Edit');
        await typeEdge(page, 'North', 52.342);
        await preview(page);
        const moved = edited.replace('shift, box(52.339', 'shift, box(52.3395');
        sandbox.write('w/policy.pl', moved);
        await press(page, 'Save');
        await press(page, 'Start again from what it is now');
        await page.locator('dialog', {hasText: 'Nothing has changed yet'}).waitFor();
        assert.equal(sandbox.policy(), moved);

        await press(page, 'Any time');
        await preview(page);
        sandbox.write('w/knowledge.pl', PEOPLE + 'is_a(dad, family).');
        await comeBack(page);
        await page.locator('dialog .chip.added', {hasText: 'dad'}).waitFor();
        await save(page);
        assert.ok(sandbox.allows('dad', 'work', '09T03:00'));
    });
});

test('a policy with no zone offers one when hours are wanted', () => {
    const sandbox = noor();
    sandbox.write('w/policy.pl', 'policy_owner(noor).\n' + rule('allow', 'family'));
    return review(sandbox, async page => {
        await press(page, 'Edit');
        await press(page, 'Use Europe/Amsterdam');
        await press(page, 'Add hours');
        await save(page);
        assert.deepEqual(
            ['03T09:00', '03T17:00'].map(time => sandbox.allows('mum', 'work', time)),
            [true, false],
        );
    });
});

for (const [name, device] of [
    ['a laptop', {}],
    ['a phone', PHONE],
]) {
    test(`on ${name}, a warning is in sight beside Save`, () =>
        review(
            noor(ON_SHIFT),
            async page => {
                await press(page, 'Edit');
                await tick(page, 'Anyone');
                await preview(page);
                const onTop = await page.getByText('strangers included').evaluate(warning => {
                    const {x, y, width, height} = warning.getBoundingClientRect();
                    return document.elementFromPoint(x + width / 2, y + height / 2) === warning;
                });
                assert.ok(onTop);
            },
            device,
        ));
}
