// Questions, the places that they speak of, and rules that ask or that rest on a crowd.

import assert from 'node:assert/strict';
import test from 'node:test';
import {Sandbox} from '../support/program.mjs';
import {
    buttonOf,
    choose,
    noor,
    open,
    press,
    preview,
    review,
    rule,
    save,
    says,
    tick,
    told,
} from './browser.mjs';
import {example} from './serving.mjs';

function travelled(policy) {
    const sandbox = noor();
    if (policy) sandbox.write('w/policy.pl', policy);
    sandbox.tacit('-C', 'w', 'record', example('phone/Timeline.json'));
    return sandbox;
}

const question = page => page.locator('main:not([inert]) .question h2').innerText();
const answers = sandbox =>
    sandbox.json('-C', 'w', 'ask', '--again').map(({text, answer}) => [text, answer]);

test('a question names its place, and is answered, corrected, undone and skipped', () => {
    const sandbox = travelled();
    const before = sandbox.policy();
    return review(sandbox, async page => {
        await open(page, 'Questions');
        const first = await question(page);
        assert.match(first, /see where you are at (home|work)/);
        await page.locator('.question .label', {hasText: first.match(/home|work/)[0]}).waitFor();

        await buttonOf(page, 'Yes').dblclick({delay: 200});
        await told(page, `Yes: ${first}`);
        await press(page, `No: ${first}`);
        await told(page, `No: ${first}`);
        assert.deepEqual(answers(sandbox), [[first, 'deny']]);
        await press(page, 'Undo');
        await told(page, 'Took back');
        assert.deepEqual(answers(sandbox), [[first, 'allow']]);

        const second = await question(page);
        await press(page, 'Skip');
        await told(page, 'Skipped');
        assert.notEqual(await question(page), second);
        await press(page, 'Undo');
        await told(page, 'Took back');
        assert.equal(await question(page), second);

        await press(page, `Remove: ${first}`);
        await told(page, 'Removed');
        assert.deepEqual(answers(sandbox), []);
        assert.equal(sandbox.policy(), before);
    });
});

test('the places of a history are proposed, and saved under the names that the owner gives', () => {
    const sandbox = travelled("policy_owner(noor).\ntime_zone('Europe/Amsterdam').\n");
    return review(sandbox, async page => {
        await open(page, 'Places');
        // Far more is drawn than the specks of 38 positions: the trail between them.
        await page.waitForFunction(() => {
            const pixels = [...document.querySelectorAll('.map canvas')].flatMap(tile => [
                ...tile.getContext('2d').getImageData(0, 0, 256, 256).data,
            ]);
            return pixels.filter((value, index) => index % 4 === 3 && value > 0).length > 600;
        });
        await page.getByLabel(/^work: /).fill('the studio');
        await save(page, 'Save these names');
        assert.match(
            sandbox.policy(),
            /cuboid\(home, box\(52\.37.*\ncuboid\('the studio', box\(52\.3[34]/,
        );
        await buttonOf(page, 'Edit the studio').waitFor();
        assert.equal(await page.getByLabel(/^(home|work): /).count(), 0);
    });
});

test('an ask rule is written, listed and tried', () => {
    const sandbox = noor(rule('allow', 'family'));
    return review(sandbox, async page => {
        await press(page, 'New rule');
        await choose(page, 'Effect', 'Ask me first');
        await tick(page, 'Any colleague');
        assert.match(
            await preview(page),
            /You are asked before any colleague can see your location[^]*Nobody gains/,
        );
        await save(page);
        await page.locator('.rule .badge.ask').waitFor();
        await open(page, 'Try');
        await choose(page, 'Who', 'ana');
        await says(page, 'You are asked first');
        assert.ok(!sandbox.allows('ana', 'work'));
    });
});

test('a suggestion says how far it rests on the crowd, and so does its rule', () => {
    const sandbox = new Sandbox();
    const [knowledge, owner, others, answers] = [
        'knowledge.pl',
        'owner.pl',
        'others.csv',
        'answers.csv',
    ].map(name => example(`assistant/${name}`));
    sandbox.tacit('crowd', others, '--kb', knowledge, '-o', 'crowd.json');
    sandbox.tacit('init', 'w', '--kb', knowledge, '--kb', owner, '--crowd', 'crowd.json');
    sandbox.tacit('-C', 'w', 'record', answers);
    return review(sandbox, async page => {
        await open(page, 'Suggestions');
        await page
            .locator('.suggestion')
            .first()
            .getByText(/^It rests on/)
            .waitFor();
        await press(page, 'Accept');
        await told(page, 'Accepted');
        await open(page, 'Policy');
        await says(page, /It rests on \d answers? of yours, and on the crowd for the rest/);
    });
});
